import type { HeightGrid, Surface } from './schema.ts';

/** The cell of `count` evenly spaced nodes that holds `value`, and the fraction across it. Edges extend outwards. */
function cellOf([first, last]: readonly [number, number], count: number, value: number): [number, number] {
  const place = Math.min(Math.max((value - first) / (last - first), 0), 1) * (count - 1);
  const cell = Math.min(Math.floor(place), count - 2);
  return [cell, place - cell];
}

/** The point a fraction of the way from a to b, exact at both ends. */
export function between(a: number, b: number, fraction: number): number {
  return fraction === 1 ? b : a + (b - a) * fraction;
}

/** `count` evenly spaced values, ends included. A single one lies at the start. */
export function evenlySpaced([first, last]: readonly [number, number], count: number): number[] {
  return Array.from({ length: count }, (_, index) => between(first, last, index / Math.max(count - 1, 1)));
}

function gridHeight({ x: xRange, y: yRange, heights }: HeightGrid, x: number, y: number): number {
  const [i, across] = cellOf(xRange, heights[0].length, x);
  const [j, along] = cellOf(yRange, heights.length, y);
  const south = between(heights[j][i], heights[j][i + 1], across);
  const north = between(heights[j + 1][i], heights[j + 1][i + 1], across);
  return between(south, north, along);
}

/** The z of a surface. A grid is interpolated bilinearly, and keeps its edge value outside. */
export function heightAt(surface: Surface, x: number, y: number): number {
  if (typeof surface === 'number') return surface;
  if ('heights' in surface) return gridHeight(surface, x, y);
  if ('file' in surface) throw new TypeError(`The surface in ${surface.file} has not been read.`);
  let height = surface.base;
  for (const hill of surface.hills) {
    height += hill.height * Math.exp(-((x - hill.x) ** 2 + (y - hill.y) ** 2) / (2 * hill.width ** 2));
  }
  return height;
}

/** Values in an even ratio, ends included. */
export function logSpaced([first, last]: readonly number[], count: number): number[] {
  return evenlySpaced([0, 1], count).map((fraction) => first * (last / first) ** fraction);
}
