import { groundHeight, surfacesOf } from '../../model/ground.ts';
import type { FieldPath } from '../../model/input-error.ts';
import type { Model, Surface } from '../../model/schema.ts';
import { between, evenlySpaced, heightAt } from '../../model/surface.ts';
import { surveyLines } from '../../model/survey.ts';

/** The place where a mesh strays farthest from the terrain or from an interface. */
export interface ReliefGap {
  readonly gap: number;
  readonly x: number;
  readonly y: number;
  readonly field: FieldPath;
}

const SLOPE_LINES = 33;

/** The root mean square of the terrain's slope, by which elements on it are longer than on the map. */
export function terrainSlope(model: Model): number {
  if (typeof (model.terrain ?? 0) === 'number') return 0;
  const [xs, ys] = [model.domain.x, model.domain.y].map((range) => evenlySpaced(range, SLOPE_LINES));
  const heights = ys.map((y) => xs.map((x) => groundHeight(model, x, y)));
  let sum = 0;
  for (let j = 1; j < SLOPE_LINES; j++) {
    for (let i = 1; i < SLOPE_LINES; i++) {
      sum += ((heights[j][i] - heights[j][i - 1]) / (xs[1] - xs[0])) ** 2;
      sum += ((heights[j][i] - heights[j - 1][i]) / (ys[1] - ys[0])) ** 2;
    }
  }
  return Math.sqrt(sum) / (SLOPE_LINES - 1);
}

/** The edges of the column that holds a coordinate, and the fraction across it. */
function columnAround([low, high]: readonly number[], count: number, value: number): [number, number, number] {
  const place = ((value - low) / (high - low)) * count;
  const column = Math.min(Math.floor(place), count - 1);
  return [between(low, high, column / count), between(low, high, (column + 1) / count), place - column];
}

/** A surface as a mesh of even columns has it: bilinear between the columns' corners. */
export function meshedHeight(
  { domain }: Model,
  surface: Surface,
  columns: readonly number[],
  x: number,
  y: number,
): number {
  const [west, east, across] = columnAround(domain.x, columns[0], x);
  const [south, north, along] = columnAround(domain.y, columns[1], y);
  const alongEdge = (edge: number): number =>
    between(heightAt(surface, west, edge), heightAt(surface, east, edge), across);
  return between(alongEdge(south), alongEdge(north), along);
}

const MOST_PROBE_LINES = 64;

/** Survey lines catch summits; the middles of columns catch the sag of a chord, even where lines and edges coincide. */
function probeLines(model: Model, axis: 'x' | 'y', count: number): number[] {
  const survey = surveyLines(model, axis);
  const kept = survey.filter((_, index) => index % Math.ceil(survey.length / MOST_PROBE_LINES) === 0);
  const middles = kept.map((value) => {
    const [low, high] = columnAround(model.domain[axis], count, value);
    return (low + high) / 2;
  });
  return [...new Set([...kept, ...middles])];
}

export function reliefGap(model: Model, columns: readonly number[]): ReliefGap | undefined {
  const uneven = surfacesOf(model).filter(({ surface }) => typeof surface !== 'number');
  if (uneven.length === 0) return undefined;
  const [xs, ys] = [probeLines(model, 'x', columns[0]), probeLines(model, 'y', columns[1])];
  let worst: ReliefGap | undefined;
  for (const { surface, field } of uneven) {
    for (const y of ys) {
      for (const x of xs) {
        const gap = Math.abs(meshedHeight(model, surface, columns, x, y) - heightAt(surface, x, y));
        if (gap > (worst?.gap ?? 0)) worst = { gap, x, y, field };
      }
    }
  }
  return worst;
}
