import { namesFile } from '../../../../core/formats/raw-model.ts';
import { materialOf } from '../kinds/material.ts';
import { choose, insert, move, remove, set } from './changes.ts';
import type { Change } from './changes.ts';
import { listAt, valueAt } from './raw.ts';

// Every layer but the last has a base, and these keep it so.

export const BASE_KEYS = ['thickness', 'bottom'];

/** Gives a layer the base that `from` has, which may be none. */
function takeBase(index: number, from: unknown): Change[] {
  const key = BASE_KEYS.find((name) => valueAt(from, [name]) !== undefined);
  if (key) return [choose(['layers', index], key, valueAt(from, [key]), BASE_KEYS)];
  return BASE_KEYS.map((name) => set(['layers', index, name], undefined));
}

/** A layer like the one at `index`, just above it. Above a file it is like the first that the file `gives`. */
export function addLayer(data: unknown, index: number, thickness: number, gives?: object): Change {
  const layers = listAt(data, ['layers']);
  return insert(['layers'], index, [
    { ...(layers.length && { thickness }), ...materialOf(namesFile(layers[index]) ? gives : layers[index]) },
  ]);
}

export function removeLayer(data: unknown, index: number): Change[] {
  const wasLast = index > 0 && index === listAt(data, ['layers']).length - 1;
  return [remove(['layers'], [index]), ...(wasLast ? takeBase(index - 1, {}) : [])];
}

/** Swaps a layer with the one below. Thicknesses go with their layers; surfaces and the floor stay where they are. */
export function swapLayers(data: unknown, upper: number): Change[] {
  const pair = listAt(data, ['layers']).slice(upper, upper + 2);
  const movable = pair.every((layer) => valueAt(layer, ['thickness']) !== undefined);
  return [
    move(['layers'], upper, upper + 1),
    ...(movable ? [] : pair.flatMap((layer, below) => takeBase(upper + below, layer))),
  ];
}
