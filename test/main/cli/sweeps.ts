import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { MODEL } from './command-line.ts';

/** Two surveys of three shots. */
export const SWEEP = `${MODEL}sweep:
  - { parameter: layers.0.vs, values: [2300, 2100] }
  - shots: { line: { from: { x: 900, y: 1300 }, to: { x: 1900, y: 1300 }, count: 3 } }
`;

/** To the byte, but for the times that the runs took. */
export function expectSameSweeps(folder: string, reference: string) {
  const samples = readdirSync(join(reference, 'runs')).map((run) => `runs/${run}/traces.bin`);
  expect(samples).toHaveLength(6);
  for (const name of [...samples, 'peaks.csv', 'peaks-by-run.csv', 'survey-1.segy', 'survey-2.segy'])
    expect(readFileSync(join(folder, name)).equals(readFileSync(join(reference, name))), name).toBe(true);
}
