import type { MapGrid } from '../../solver/views.ts';

export function placeOf({ x, y, size: [columns, rows] }: MapGrid, point: number): [number, number] {
  const [across, along] = [(point % columns) / (columns - 1), Math.floor(point / columns) / (rows - 1)];
  return [x[0] + across * (x[1] - x[0]), y[0] + along * (y[1] - y[0])];
}

/** Interpolates one value for each point bilinearly. Past an edge it gives the value at the edge. */
export function sampleAt(grid: MapGrid, values: ArrayLike<number>, x: number, y: number): number {
  const [columns, rows] = grid.size;
  const [i, s] = cellAt(grid.x, columns, x);
  const [j, t] = cellAt(grid.y, rows, y);
  const along = (point: number): number => (1 - s) * values[point] + s * values[point + 1];
  return (1 - t) * along(j * columns + i) + t * along((j + 1) * columns + i);
}

function cellAt([low, high]: readonly [number, number], count: number, value: number): [index: number, share: number] {
  const place = Math.min(Math.max((value - low) / (high - low), 0), 1) * (count - 1);
  const index = Math.min(Math.floor(place), count - 2);
  return [index, place - index];
}

/** One component of vectors that are laid out [point][component]. */
export function componentOf(vectors: Float32Array, component: number): Float32Array {
  return Float32Array.from({ length: vectors.length / 3 }, (_, point) => vectors[3 * point + component]);
}
