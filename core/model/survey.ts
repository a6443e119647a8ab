import { basinFloorsOf, interfaceHeights, surfacesOf } from './ground.ts';
import type { Model } from './schema.ts';
import { evenlySpaced } from './surface.ts';

/** The extremes of a layer's thickness over the domain. */
export interface LayerThickness {
  thinnest: number;
  thinnestAt: readonly [number, number];
  thickest: number;
}

const LATTICE_LINES = 33;
const MOST_GRID_LINES = 129;

/** The x or y at which the interfaces are examined: an even lattice, the hills' summits and the grids' own lines. */
export function surveyLines(model: Model, axis: 'x' | 'y'): number[] {
  const [low, high] = model.domain[axis];
  const inside = (value: number): boolean => value >= low && value <= high;
  const uneven = [...surfacesOf(model), ...basinFloorsOf(model)].flatMap(({ surface }) =>
    typeof surface === 'number' ? [] : [surface],
  );
  if (uneven.length === 0) return [(low + high) / 2];
  const summits = uneven.flatMap((surface) => ('hills' in surface ? surface.hills.map((hill) => hill[axis]) : []));
  const gridLines = uneven.flatMap((surface) =>
    'heights' in surface
      ? evenlySpaced(surface[axis], (axis === 'x' ? surface.heights[0] : surface.heights).length)
      : [],
  );
  const features = [...new Set([...summits, ...gridLines])].filter(inside).sort((a, b) => a - b);
  const stride = Math.ceil(features.length / MOST_GRID_LINES);
  const kept = features.filter((_, index) => index % stride === 0);
  return [...new Set([...evenlySpaced([low, high], LATTICE_LINES), ...kept])].sort((a, b) => a - b);
}

/** The `interfaceHeights` at one place. */
export interface Column {
  readonly x: number;
  readonly y: number;
  readonly heights: readonly number[];
}

const surveys = new WeakMap<Model, readonly Column[]>();

/** The columns at which the survey lines cross. */
export function surveyColumns(model: Model): readonly Column[] {
  const known = surveys.get(model);
  if (known) return known;
  const xs = surveyLines(model, 'x');
  const columns = surveyLines(model, 'y').flatMap((y) =>
    xs.map((x) => ({ x, y, heights: interfaceHeights(model, x, y) })),
  );
  surveys.set(model, columns);
  return columns;
}

/** Each layer's thickness, from a bounded number of points. The mesher checks every column again. */
export function surveyLayers(model: Model): LayerThickness[] {
  const extents = model.layers.map((): LayerThickness => ({
    thinnest: Infinity,
    thinnestAt: [0, 0],
    thickest: -Infinity,
  }));
  for (const { x, y, heights } of surveyColumns(model)) {
    extents.forEach((extent, layer) => {
      const thickness = heights[layer] - heights[layer + 1];
      extent.thickest = Math.max(extent.thickest, thickness);
      if (thickness < extent.thinnest) Object.assign(extent, { thinnest: thickness, thinnestAt: [x, y] });
    });
  }
  return extents;
}

export type Range = readonly [number, number];

/** Where a stretch of ground lies, by each measure that a material may go by. */
export interface Extent {
  readonly z: Range;
  readonly depth: Range;
  /** Below the top of its own layer or body. */
  readonly belowTop: Range;
}

export const EVERYWHERE: Extent = { z: [-Infinity, Infinity], depth: [0, Infinity], belowTop: [0, Infinity] };

/** Picks the higher and the lower z of a part of a layer, in a column where the layer has this top and base. */
export type Slab = (top: number, base: number, ground: number) => readonly [number, number];

function extentBetween(model: Model, upper: number, lower: number, slab?: Slab): Extent | undefined {
  const [z, depth, belowTop] = [0, 1, 2].map((): [number, number] => [Infinity, -Infinity]);
  const widen = (range: number[], low: number, high: number): void => {
    range[0] = Math.min(range[0], low);
    range[1] = Math.max(range[1], high);
  };
  for (const { heights } of surveyColumns(model)) {
    const [ground, top, base] = [heights[0], heights[upper], heights[lower]];
    const part = slab?.(top, base, ground) ?? [top, base];
    const [high, low] = [Math.min(part[0], top), Math.max(part[1], base)];
    if (low > high || top === base) continue;
    widen(z, low, high);
    widen(depth, ground - high, ground - low);
    widen(belowTop, top - high, top - low);
  }
  return z[0] <= z[1] ? { z, depth, belowTop } : undefined;
}

/** Where a layer or a slab of it lies, if anywhere. */
export function layerExtent(model: Model, layer: number, slab?: Slab): Extent | undefined {
  return extentBetween(model, layer, layer + 1, slab);
}

/** From the ground to the floor. */
export function wholeExtent(model: Model): Extent {
  return extentBetween(model, 0, model.layers.length) ?? EVERYWHERE;
}
