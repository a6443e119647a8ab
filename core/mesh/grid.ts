import { cumsum } from 'd3-array';
import type { Model } from '../model/schema.ts';
import { between, evenlySpaced } from '../model/surface.ts';
import { surveyLayers } from '../model/survey.ts';
import { BRICK_SHEETS } from './brick.ts';
import { type Margins, marginsOf } from './margins.ts';
import { evenCourses, type LayerFit, type Outline } from './outline.ts';
import type { Shell } from './sponge.ts';

/** A surface of element corners: a share of the way down a layer, or so many metres above or below such a surface. */
export interface Level {
  readonly layer: number;
  readonly share: number;
  readonly offset: number;
}

/**
 * A mesh before it is built: vertical pillars on a rectangular lattice, cut by levels. Sheet k lies between levels k
 * and k + 1, and belongs to the layer of level k. Everything here includes the sponge.
 */
export interface MeshGrid {
  /** The edges of the surface's columns, west to east and south to north. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** From the bottom up. */
  readonly levels: readonly Level[];
  /** The lowest sheet of each set of doubling bricks, from the bottom up. */
  readonly doublings: readonly number[];
  readonly margins: Margins;
  readonly fits: readonly LayerFit[];
  readonly leastWaterDepth: number;
  /** Within the domain: elements along x and y at the surface, and sheets through each layer from the top down. */
  readonly columns: readonly number[];
  readonly layerElements: readonly number[];
}

function reaches(shells: readonly Shell[]): Float64Array {
  return cumsum(shells, ({ width }) => width);
}

function edgesAlong(
  range: readonly [number, number],
  count: number,
  shells: readonly Shell[],
  stride: number,
): Float64Array {
  const beyond = cumsum(shells.flatMap(({ width }) => Array<number>(stride).fill(width / stride)));
  const [before, after] = [beyond.map((far) => range[0] - far).reverse(), beyond.map((far) => range[1] + far)];
  return Float64Array.from([...before, ...evenlySpaced(range, count + 1), ...after]);
}

export function layOut(model: Model, outline: Outline): MeshGrid {
  const { columns, courses, fits, leastWaterDepth } = outline;
  const margins = marginsOf(model, outline);
  const floor = { layer: courses[courses.length - 1].layer, share: 1 };
  const levels: Level[] = Array.from(reaches(margins.under), (depth) => ({ ...floor, offset: -depth })).reverse();
  const brickSheets: number[] = [];
  for (const { layer, top, base, count, brick } of courses.toReversed()) {
    for (let sheet = 0; sheet < count; sheet++) {
      if (brick) brickSheets.push(levels.length);
      levels.push({ layer, share: between(base, top, sheet / count), offset: 0 });
    }
  }
  for (const offset of [0, ...reaches(margins.over)]) levels.push({ layer: courses[0].layer, share: 0, offset });
  return {
    x: edgesAlong(model.domain.x, columns[0], margins.sides[0], margins.stride),
    y: edgesAlong(model.domain.y, columns[1], margins.sides[1], margins.stride),
    levels,
    doublings: brickSheets.filter((_, index) => index % BRICK_SHEETS === 0),
    margins,
    fits,
    leastWaterDepth,
    columns,
    layerElements: model.layers.map((_, layer) =>
      courses.reduce((sum, course) => sum + (course.layer === layer ? course.count : 0), 0),
    ),
  };
}

/** The share of a layer's greatest thickness that its sheets keep where they are told to follow it everywhere. */
export const THINNEST_FOLLOWED = 1e-6;

/** The grid with these numbers of elements and the model's own doublings, whatever its frequency. It leaves out the sea. */
export function evenGrid(model: Model, columns: readonly number[], layerElements: readonly number[]): MeshGrid {
  const thicknesses = surveyLayers(model).map(({ thickest }) => thickest);
  return layOut(model, {
    columns,
    courses: evenCourses(layerElements, thicknesses, model.mesh?.doublings),
    fits: thicknesses.map((thickest) => ({ least: THINNEST_FOLLOWED * thickest })),
    leastWaterDepth: 0,
  });
}

/** Columns along x and y at the surface, and sheets. */
export function gridSize({ x, y, levels }: MeshGrid): [number, number, number] {
  return [x.length - 1, y.length - 1, levels.length - 1];
}

/** How many of the surface's columns the elements of a sheet span each way; in a brick, at its underside. */
export function strideOf({ doublings }: MeshGrid, sheet: number): number {
  return 2 ** doublings.filter((lowest) => lowest + BRICK_SHEETS > sheet).length;
}
