import { interfaceHeights, surfacesOf } from './ground.ts';
import type { Model } from './schema.ts';
import { evenlySpaced } from './surface.ts';

/** The extremes of a layer's thickness over the domain. */
export interface LayerExtent {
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
  const uneven = surfacesOf(model).flatMap(({ surface }) => (typeof surface === 'number' ? [] : [surface]));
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

/** Each layer's extent, from a bounded number of points. The mesher checks every column again. */
export function surveyLayers(model: Model): LayerExtent[] {
  const extents = model.layers.map((): LayerExtent => ({
    thinnest: Infinity,
    thinnestAt: [0, 0],
    thickest: -Infinity,
  }));
  const xs = surveyLines(model, 'x');
  for (const y of surveyLines(model, 'y')) {
    for (const x of xs) {
      const heights = interfaceHeights(model, x, y);
      extents.forEach((extent, layer) => {
        const thickness = heights[layer] - heights[layer + 1];
        extent.thickest = Math.max(extent.thickest, thickness);
        if (thickness < extent.thinnest) Object.assign(extent, { thinnest: thickness, thinnestAt: [x, y] });
      });
    }
  }
  return extents;
}
