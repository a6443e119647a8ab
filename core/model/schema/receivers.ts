import { z } from 'zod';
import { count, position, range } from './common.ts';

export const receiver = z.strictObject({
  network: z.string().min(1).default('XX'),
  name: z.string().min(1).describe('The station code; for a line, grid or borehole, the prefix of numbered codes.'),
  at: position.optional(),
  line: z.strictObject({ from: position, to: position, count }).optional(),
  grid: z.strictObject({ x: range, y: range, count: z.tuple([count, count]), depth: z.number().default(0) }).optional(),
  borehole: z.strictObject({ x: z.number(), y: z.number(), depth: range, count }).optional(),
});

export const QUANTITIES = ['displacement', 'velocity', 'acceleration'] as const;
