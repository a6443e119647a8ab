import type { FieldPath } from '../../../../core/model/input-error.ts';
import { LIMITS } from '../../../../core/model/limits.ts';
import { evenlySpaced } from '../../../../core/model/surface.ts';
import { numberAt } from '../document/raw.ts';
import { pair, single } from '../fields/specs.ts';
import type { Point } from '../map/viewport.ts';
import { counted } from '../numbers.ts';
import { handleAt } from './item-kind.ts';
import type { ItemKind, ItemList } from './item-kind.ts';

const NUMBERED = 'Stations take the name and a number: 01, 02 and so on.';

function numbers(item: unknown, ...paths: FieldPath[]): number[] {
  return paths.map((path) => numberAt(item, path) ?? 0);
}

/** A count that is being typed may be absurd; the map then marks the ends alone. */
function drawable(...counts: number[]): number[] {
  const fine = counts.every((count) => count >= 1) && counts.reduce((a, b) => a * b) <= LIMITS.stations;
  return counts.map((count) => (fine ? Math.floor(count) : 2));
}

const station: ItemKind = {
  key: 'at',
  label: 'Station',
  positions: [{ label: 'Position', path: ['at'] }],
  rows: [],
  glyph: 'triangle',
  handles: [handleAt('at')],
  placing: { icon: 'station', label: 'Place a station', prefix: 'R', create: ([x, y]) => ({ at: { x, y, depth: 0 } }) },
};

const line: ItemKind = {
  key: 'line',
  label: 'Line',
  positions: [
    { label: 'From', path: ['line', 'from'] },
    { label: 'To', path: ['line', 'to'] },
  ],
  rows: [single('Stations', 'count', '', { step: 1 })],
  hint: `${NUMBERED} A line between two depths follows the terrain; with a z at either end it is straight.`,
  glyph: 'triangle',
  handles: [handleAt('line', 'from'), handleAt('line', 'to')],
  points(item: unknown): Point[] {
    const [count] = drawable(...numbers(item, ['line', 'count']));
    const [xs, ys] = ['x', 'y'].map((axis) => {
      const [from, to] = numbers(item, ['line', 'from', axis], ['line', 'to', axis]);
      return evenlySpaced([from, to], count);
    });
    return xs.map((x, index) => [x, ys[index]]);
  },
  detail: (item) => counted(numberAt(item, ['line', 'count']) ?? 0, 'station'),
  placing: {
    icon: 'line',
    label: 'Draw a line of stations',
    prefix: 'L',
    numbersStations: true,
    create: (from, to) => ({ line: { from: { x: from[0], y: from[1] }, to: { x: to[0], y: to[1] }, count: 11 } }),
  },
};

const grid: ItemKind = {
  key: 'grid',
  label: 'Grid',
  positions: [],
  rows: [
    pair('x', 'x', ['from', 'to'], 'm'),
    pair('y', 'y', ['from', 'to'], 'm'),
    pair('Stations', 'count', ['along x', 'along y'], ''),
    single('Depth', 'depth', 'm', { blank: '0' }),
  ],
  hint: NUMBERED,
  glyph: 'triangle',
  handles: [0, 1].map((end) => [
    ['grid', 'x', end],
    ['grid', 'y', end],
  ]),
  points(item: unknown): Point[] {
    const counts = drawable(...numbers(item, ['grid', 'count', 0], ['grid', 'count', 1]));
    const [xs, ys] = ['x', 'y'].map((axis, index) => {
      const [from, to] = numbers(item, ['grid', axis, 0], ['grid', axis, 1]);
      return evenlySpaced([from, to], counts[index]);
    });
    return ys.flatMap((y) => xs.map((x): Point => [x, y]));
  },
  detail: (item) => numbers(item, ['grid', 'count', 0], ['grid', 'count', 1]).join(' × '),
  placing: {
    icon: 'grid',
    label: 'Draw a grid of stations',
    prefix: 'G',
    numbersStations: true,
    create(from: Point, to: Point): object {
      const [x, y] = [0, 1].map((axis) => [from[axis], to[axis]].sort((a, b) => a - b));
      return { grid: { x, y, count: [5, 5] } };
    },
  },
};

const borehole: ItemKind = {
  key: 'borehole',
  label: 'Borehole',
  positions: [],
  rows: [
    { label: 'Position', numbers: ['x', 'y'].map((axis) => ({ path: [axis], caption: axis, unit: 'm' })) },
    pair('Depth', 'depth', ['from', 'to'], 'm'),
    single('Stations', 'count', '', { step: 1 }),
  ],
  hint: NUMBERED,
  glyph: 'diamond',
  handles: [handleAt('borehole')],
  detail: (item) => counted(numberAt(item, ['borehole', 'count']) ?? 0, 'station'),
  placing: {
    icon: 'borehole',
    label: 'Place a borehole',
    prefix: 'B',
    numbersStations: true,
    create: ([x, y], _to, depth) => ({ borehole: { x, y, depth: [0, depth], count: 11 } }),
  },
};

export const RECEIVERS: ItemList = { key: 'receivers', kinds: [station, line, grid, borehole] };
