import { type ModelDocument, readModel } from '../../core/formats/model-file.ts';
import { describeProblem } from '../../core/model/input-error.ts';
import { modelDoubts } from '../../core/model/doubts.ts';
import { problemsOf } from '../core/model/fixtures.ts';

export type Contents = Record<string, string | Uint8Array>;

export const bytesOf = (content: string | Uint8Array) =>
  typeof content === 'string' ? new TextEncoder().encode(content) : content;
export const filesOf = (contents: Contents) =>
  new Map(Object.entries(contents).map(([name, content]) => [name, bytesOf(content)]));

/** A model about 46° N, 8° E, some 80 km wide, with some keys replaced. */
export function documentWith(changes: object, contents: Contents = {}): ModelDocument {
  const data = {
    lobatto: 1,
    domain: { latitude: [45.7, 46.3], longitude: [7.5, 8.5], depth: 40_000 },
    frequency: 0.2,
    duration: 40,
    layers: [{ vp: 6000, vs: 3500, rho: 2700 }],
    sources: [{ at: { latitude: 46, longitude: 8, depth: 9000 }, force: { z: 1e12 } }],
    receivers: [{ name: 'OWN', at: { latitude: 46.1, longitude: 8.1 } }],
    ...changes,
  };
  return { text: JSON.stringify(data, null, 1), files: filesOf(contents) };
}

export const readWith = (changes: object, contents?: Contents) => readModel(documentWith(changes, contents), 'm.json');
export const doubtsWith = (changes: object, contents?: Contents) =>
  [...modelDoubts(readWith(changes, contents))].map(describeProblem).join('\n');
export const refusalWith = (changes: object, contents?: Contents) =>
  problemsOf(() => readWith(changes, contents))
    .map(describeProblem)
    .join('\n');
