import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelInput } from '../../../core/model/schema.ts';

/** Writes a layer over a half-space with a line of stations, changed as given, and returns the file's path. */
export function writeModel(folder: string, name: string, stations: number, changes: Partial<ModelInput>): string {
  const model: ModelInput = {
    lobatto: 1,
    name,
    domain: { x: [-3000, 3000], y: [-3000, 3000], depth: 3000 },
    frequency: 1,
    duration: 1,
    accuracy: 'draft',
    boundaries: { sides: 'stacey', bottom: 'stacey' },
    layers: [
      { thickness: 1000, vp: 3600, vs: 2000, rho: 2300 },
      { vp: 4500, vs: 2600, rho: 2600 },
    ],
    sources: [{ at: { x: -2000, y: 0, depth: 1500 }, mechanism: { strike: 30, dip: 60, rake: 70, magnitude: 4 } }],
    receivers: [{ name: 'L', line: { from: { x: -1000, y: 0 }, to: { x: 2500, y: 0 }, count: stations } }],
    ...changes,
  };
  const path = join(folder, `${name}.json`);
  writeFileSync(path, JSON.stringify(model, null, 2));
  return path;
}
