import { numberAt } from '../document/raw.ts';
import type { Column } from '../fields/specs.ts';

/** The properties of a layer or a mesh region, in the order of the layer table. */
export const MATERIAL_COLUMNS: readonly Column[] = [
  { path: ['vp'], caption: 'vp', unit: 'm/s' },
  { path: ['vs'], caption: 'vs', unit: 'm/s' },
  { path: ['rho'], caption: 'Density', unit: 'kg/m³' },
];

const USUAL_ROCK = { vp: 5000, vs: 2900, rho: 2600 };

/** The material of a layer, without its name, base or mesh. */
export function materialOf(layer: unknown): object {
  const entries = MATERIAL_COLUMNS.map(({ path }) => [path[0], numberAt(layer, path)] as const);
  return { ...USUAL_ROCK, ...Object.fromEntries(entries.filter(([, value]) => value !== undefined)) };
}
