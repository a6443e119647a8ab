import { type Mapping, tabulated } from './geography.ts';
import { LIMITS } from './limits.ts';
import type { HeightGrid } from './schema.ts';
import { evenlySpaced, heightAt } from './surface.ts';

type Range = [number, number];
export type Area = Record<'x' | 'y', Range>;

/** Between the model's metres and the coordinates of a grid. */
export interface GridMap {
  readonly toGrid: Mapping;
  readonly toMetres: Mapping;
}

const LINES_ACROSS = 9;

/** The least rectangle about the image of another. */
export function imageOf(area: Area, mapping: Mapping): Area {
  const points = evenlySpaced(area.x, LINES_ACROSS).flatMap((east) =>
    evenlySpaced(area.y, LINES_ACROSS).map((north) => mapping(east, north)),
  );
  const [x, y] = [0, 1].map((axis): Range => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  return { x, y };
}

/** A millimetre to spare keeps a station on the very edge inside. */
export function metresAbout(area: Area, toMetres: Mapping): Area {
  const image = imageOf(area, toMetres);
  const [x, y] = [image.x, image.y].map(([low, high]): Range => [
    Math.floor(low * 1000 - 1) / 1000,
    Math.ceil(high * 1000 + 1) / 1000,
  ]);
  return { x, y };
}

function sharedArea(one: Area, other: Area): Area | undefined {
  const [x, y] = (['x', 'y'] as const).map((axis): Range => [
    Math.max(one[axis][0], other[axis][0]),
    Math.min(one[axis][1], other[axis][1]),
  ]);
  return x[0] < x[1] && y[0] < y[1] ? { x, y } : undefined;
}

/** A grid as one in metres over the domain, with twice the points each way so that little is smoothed. */
export function regrid(grid: HeightGrid, map: GridMap, domain: Area): HeightGrid | undefined {
  // Only the part over the domain is projected, since the grid may span the globe.
  const used = sharedArea(grid, imageOf(domain, map.toGrid));
  const area = used && sharedArea(metresAbout(used, map.toMetres), domain);
  if (!used || !area) return undefined;
  const cells = [
    ((grid.heights[0].length - 1) * (used.x[1] - used.x[0])) / (grid.x[1] - grid.x[0]),
    ((grid.heights.length - 1) * (used.y[1] - used.y[0])) / (grid.y[1] - grid.y[0]),
  ];
  const fineness = Math.min(2, 0.99 * Math.sqrt(LIMITS.gridHeights / ((cells[0] + 1) * (cells[1] + 1))));
  const [columns, rows] = cells.map((count) => Math.max(Math.round(count * fineness), 1) + 1);
  const [xs, toGrid] = [evenlySpaced(area.x, columns), tabulated(map.toGrid, domain)];
  const heights = evenlySpaced(area.y, rows).map((north) =>
    xs.map((east) => Math.round(1000 * heightAt(grid, ...toGrid(east, north))) / 1000),
  );
  return { ...area, heights };
}
