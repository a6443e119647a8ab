import { IDLE_KEYS } from '../../../../core/sweep/parameters.ts';
import { isRecord, listAt, numberAt, textAt } from '../document/raw.ts';
import { rounded, roundStep, snap } from '../numbers.ts';
import { inUnitsOf, type Frame } from '../places.ts';

const MOST_ITEMS = 20;

/** The paths of a model's numbers, with an item by its name where that is plain and its own. */
export function numbersIn(data: unknown, path: string = ''): [path: string, value: number][] {
  if (typeof data === 'number') return [[path, data]];
  const within = (key: string | number, value: unknown): [string, number][] =>
    numbersIn(value, path ? `${path}.${key}` : String(key));
  if (isRecord(data))
    return Object.entries(data).flatMap(([key, value]) => (!path && IDLE_KEYS.includes(key) ? [] : within(key, value)));
  const items = listAt(data, []);
  const names = items.map((item) => textAt(item, ['name']));
  const isOwn = (name: string): boolean =>
    /^\p{L}[\p{L}\d _-]*(?<! )$/u.test(name) && names.indexOf(name) === names.lastIndexOf(name);
  return items.slice(0, MOST_ITEMS).flatMap((item, index) => within(isOwn(names[index]) ? names[index] : index, item));
}

/** A tenth either side of a value. */
export function rangeAround(value: number): { from: number; to: number; count: number } {
  return { from: rounded(0.9 * value, 3), to: rounded(1.1 * value, 3) || 1, count: 3 };
}

export function newParameter(data: unknown): object {
  const taken = listAt(data, ['sweep']).map((entry) => textAt(entry, ['parameter']));
  const free = numbersIn(data).filter(([path]) => !taken.includes(path));
  const [parameter, value] = free.find(([path]) => path.endsWith('.vs')) ?? free.at(0) ?? ['duration', 1];
  return { parameter, ...rangeAround(value) };
}

/** Across the middle of the domain. */
export function newShots(layout: string, frame: Frame, data?: unknown): unknown {
  const [x, y] = [frame.x, frame.y].map(([low, high]) =>
    [0.3, 0.5, 0.7].map((share) => snap(low + share * (high - low), roundStep((high - low) / 200))),
  );
  if (layout === 'each') return layout;
  if (layout === 'grid') return inUnitsOf(frame, { grid: { x: [x[0], x[2]], y: [y[0], y[2]], count: [3, 3] } });
  const north = numberAt(data, ['sources', 0, 'at', 'y']) ?? y[1];
  return inUnitsOf(frame, { line: { from: { x: x[0], y: north }, to: { x: x[2], y: north }, count: 5 } });
}
