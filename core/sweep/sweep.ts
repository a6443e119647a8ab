import { z } from 'zod';
import { LIMITS } from '../model/limits.ts';

const ordinal = z.int().min(1).max(LIMITS.sweepRuns);

export const sweepRunSchema = z.object({
  number: ordinal,
  /** What it varies, in words. */
  label: z.string(),
  /** The same, under the sweep's columns. */
  cells: z.array(z.union([z.string(), z.number()])),
  /** Runs with the same number here have the same mesh and time step. */
  mesh: ordinal,
  /** The shots of one survey differ in nothing else. `at` is the x and y of the first source. */
  shot: z.object({ survey: ordinal, number: ordinal, at: z.tuple([z.number(), z.number()]) }).optional(),
});

export const sweepOutlineSchema = z.object({
  name: z.string(),
  columns: z.array(z.string()),
  runs: z.array(sweepRunSchema).min(1).max(LIMITS.sweepRuns),
});

export type SweepRun = z.output<typeof sweepRunSchema>;
/** What a sweep's runs are, without their models. */
export type SweepOutline = z.output<typeof sweepOutlineSchema>;

/** Those that share a mesh follow each other, so that it is made once. */
export function inRunningOrder<Run extends SweepRun>(runs: readonly Run[]): Run[] {
  return runs.toSorted((a, b) => a.mesh - b.mesh || a.number - b.number);
}

/** Of a run's folder and its model file. */
export function runName(number: number): string {
  return String(number).padStart(String(LIMITS.sweepRuns).length, '0');
}
