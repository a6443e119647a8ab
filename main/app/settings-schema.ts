import { z } from 'zod';

const megabytes = z.int().max(1_000_000);

export const settingsSchema = z.strictObject({
  theme: z.enum(['system', 'light', 'dark']),
  backend: z.enum(['auto', 'gpu', 'simd', 'cpu']),
  /** On WebGPU. Each CPU backend has a precision of its own. */
  precision: z.enum(['single', 'mixed', 'half', 'tensor']),
  /** Subgroup matrices are experimental, and need a switch at launch. */
  tensorCores: z.boolean(),
  /** The memory that the Plan counts on. 0 is the computer's own, since WebGPU does not tell a GPU's. */
  runGigabytes: z.number().min(0).max(100_000),
  /** Whether runs make frames and peak maps at all. */
  recordWavefield: z.boolean(),
  runFramesMegabytes: megabytes.min(8),
  projectFramesMegabytes: megabytes.min(8),
});

export type Settings = z.output<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  theme: 'system',
  backend: 'auto',
  precision: 'single',
  tensorCores: false,
  runGigabytes: 0,
  recordWavefield: true,
  runFramesMegabytes: 250,
  projectFramesMegabytes: 2000,
};
