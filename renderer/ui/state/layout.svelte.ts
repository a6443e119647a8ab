import { z } from 'zod';
import type { Screen } from '../../../main/app/screens.ts';

const layoutSchema = z.object({
  sidebar: z.boolean().catch(true),
  results: z.enum(['both', 'wavefield', 'seismograms']).catch('both'),
  /** The 3-D view's share of the width, when both are shown. */
  split: z.number().min(0).max(1).catch(0.5),
  /** What was last asked of Slurm. */
  cluster: z.object({ partition: z.string(), account: z.string(), gpus: z.string() }).partial().catch({}),
});

const placeSchema = z.object({
  tab: (z.string() as z.ZodType<Screen>).catch('model'),
  modelId: z.int().optional().catch(undefined),
  runId: z.int().optional().catch(undefined),
});

/** Where the user was in a project. */
export type Place = z.output<typeof placeSchema>;

function recall(key: string): unknown {
  return JSON.parse(localStorage.getItem(key) ?? '{}');
}

/** How the window is arranged. It is kept for the user, and is no part of a project. */
export const layout = $state(layoutSchema.parse(recall('layout')));

export function rememberLayout(): void {
  localStorage.setItem('layout', JSON.stringify(layout));
}

export function recallPlace(path: string): Place {
  return placeSchema.parse(recall(`place:${path}`));
}

export function rememberPlace(path: string, place: Place): void {
  localStorage.setItem(`place:${path}`, JSON.stringify(place));
}
