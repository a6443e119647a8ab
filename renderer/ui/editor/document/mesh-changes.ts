import type { Model } from '../../../../core/model/schema.ts';
import { materialOf } from '../kinds/material.ts';
import { set } from './changes.ts';
import type { Change } from './changes.ts';
import { listAt, valueAt } from './raw.ts';

const EXTENT_KEYS = ['x', 'y', 'latitude', 'longitude', 'depth'];

/** An imported mesh is the domain and the terrain. The layers stay, to give its elements their materials. */
export function importMesh(data: unknown, file: string): Change[] {
  const degree = valueAt(data, ['mesh', 'degree']);
  return [
    ...EXTENT_KEYS.map((key) => set(['domain', key], undefined)),
    ...['terrain', 'sea'].map((key) => set([key], undefined)),
    ...listAt(data, ['layers']).map((_, index) => set(['layers', index, 'elements'], undefined)),
    set(['mesh'], { file, ...(degree !== undefined && { degree }) }),
  ];
}

/** Goes back to an automatic mesh of the same box. */
export function dropImportedMesh(data: unknown, { x, y, depth }: Model['domain']): Change[] {
  const [first] = listAt(data, ['mesh', 'groups']);
  return [
    ...Object.entries({ x, y, depth }).map(([key, value]) => set(['domain', key], value)),
    ...(listAt(data, ['layers']).length > 0 ? [] : [set(['layers'], [materialOf(first)])]),
    ...['file', 'scale', 'groups'].map((key) => set(['mesh', key], undefined)),
  ];
}
