import { extent } from 'd3-array';
import type { FieldPath } from '../../../../core/model/input-error.ts';
import { LIMITS } from '../../../../core/model/limits.ts';
import { evenlySpaced } from '../../../../core/model/surface.ts';
import { listAt, numberAt } from '../document/raw.ts';
import { single, tuple } from '../fields/specs.ts';
import type { Point } from '../map/viewport.ts';
import { brief, counted, roundStep } from '../numbers.ts';
import { onePlace } from './item-kind.ts';
import type { ItemKind, ItemList } from './item-kind.ts';

const NUMBERED = 'Stations take the name and a number: 01, 02 and so on.';

function numbers(item: unknown, ...paths: FieldPath[]): number[] {
  return paths.map((path) => numberAt(item, path) ?? 0);
}

/** Even steps along x and along y between two points. A count that is being typed may be absurd, and gives the ends. */
function stepsBetween([from, to]: readonly Point[], counts: number[]): number[][] {
  const fine = counts.every((count) => count >= 1) && counts.reduce((a, b) => a * b) <= LIMITS.stations;
  return [0, 1].map((axis) => evenlySpaced([from[axis], to[axis]], fine ? Math.floor(counts[axis] ?? counts[0]) : 2));
}

const station: ItemKind = {
  key: 'at',
  label: 'Station',
  places: onePlace('Position', 'position', 'at'),
  rows: [],
  glyph: 'triangle',
  placing: { icon: 'station', label: 'Place a station', prefix: 'R', create: ([x, y]) => ({ at: { x, y, depth: 0 } }) },
};

const line: ItemKind = {
  key: 'line',
  label: 'Line',
  places: () => ['From', 'To'].map((label) => ({ label, path: ['line', label.toLowerCase()], form: 'position' })),
  rows: [single('Stations', 'count', '', { step: 1 })],
  hint: `${NUMBERED} A line between two depths follows the terrain; with a z at either end it is straight.`,
  glyph: 'triangle',
  points(item: unknown, ends: readonly Point[]): Point[] {
    const [xs, ys] = stepsBetween(ends, numbers(item, ['line', 'count']));
    return xs.map((x, index) => [x, ys[index]]);
  },
  detail: (item) => counted(numberAt(item, ['line', 'count']) ?? 0, 'station'),
  placing: {
    icon: 'line',
    label: 'Draw a line of stations',
    prefix: 'L',
    numbersStations: true,
    dragged: true,
    create: (from, to) => ({ line: { from: { x: from[0], y: from[1] }, to: { x: to[0], y: to[1] }, count: 11 } }),
  },
};

const grid: ItemKind = {
  key: 'grid',
  label: 'Grid',
  places: onePlace('Grid', 'area', 'grid'),
  rows: [tuple('Stations', 'count', ['along x', 'along y'], ''), single('Depth', 'depth', 'm', { blank: '0' })],
  hint: NUMBERED,
  glyph: 'triangle',
  points(item: unknown, corners: readonly Point[]): Point[] {
    const [xs, ys] = stepsBetween(corners, numbers(item, ['grid', 'count', 0], ['grid', 'count', 1]));
    return ys.flatMap((y) => xs.map((x): Point => [x, y]));
  },
  detail: (item) => numbers(item, ['grid', 'count', 0], ['grid', 'count', 1]).join(' × '),
  placing: {
    icon: 'grid',
    label: 'Draw a grid of stations',
    prefix: 'G',
    numbersStations: true,
    dragged: true,
    create(from: Point, to: Point): object {
      const [x, y] = [0, 1].map((axis) => extent([from[axis], to[axis]]));
      return { grid: { x, y, count: [5, 5] } };
    },
  },
};

const borehole: ItemKind = {
  key: 'borehole',
  label: 'Borehole',
  places: onePlace('Position', 'point', 'borehole'),
  rows: [tuple('Depth', 'depth', ['from', 'to'], 'm'), single('Stations', 'count', '', { step: 1 })],
  hint: NUMBERED,
  glyph: 'diamond',
  detail: (item) => counted(numberAt(item, ['borehole', 'count']) ?? 0, 'station'),
  placing: {
    icon: 'borehole',
    label: 'Place a borehole',
    prefix: 'B',
    numbersStations: true,
    create: ([x, y], _to, depth) => ({ borehole: { x, y, depth: [0, depth], count: 11 } }),
  },
};

const fibre: ItemKind = {
  key: 'fibre',
  label: 'Fibre',
  places: (item) =>
    listAt(item, ['fibre', 'path']).map((_, corner) => ({
      label: `Corner ${corner + 1}`,
      path: ['fibre', 'path', corner],
      form: 'position',
    })),
  rows: [
    single('Spacing', 'spacing', 'm', { hint: 'Of the channels, along the cable' }),
    single('Gauge', 'gauge', 'm', { blank: 'the spacing', hint: 'The length that a channel averages over' }),
  ],
  hint: 'Each channel records the strain rate along the cable.',
  glyph: 'dot',
  outline: (_, corners) => [...corners],
  detail: (item) => `every ${brief(numberAt(item, ['fibre', 'spacing']) ?? 0)} m`,
  placing: {
    icon: 'cable',
    label: 'Draw a fibre',
    prefix: 'F',
    numbersStations: true,
    dragged: true,
    create: (from, to) => ({
      fibre: {
        path: [from, to].map(([x, y]) => ({ x, y })),
        spacing: roundStep(Math.hypot(to[0] - from[0], to[1] - from[1]) / 100 || 1),
      },
    }),
  },
};

export const RECEIVERS: ItemList = { key: 'receivers', kinds: [station, line, grid, borehole, fibre] };
