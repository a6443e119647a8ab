import { crossingProblem } from '../model/ground-rules.ts';
import { interfaceHeights } from '../model/ground.ts';
import { InputError } from '../model/input-error.ts';
import type { Model } from '../model/schema.ts';
import { between, evenlySpaced } from '../model/surface.ts';

/** A mesh in outline: vertical columns over the map, in which every layer is divided evenly. */
export interface MeshGrid {
  /** The edges of the columns, west to east and south to north. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** Elements through each layer, in the model's order: from the top down. */
  readonly layerElements: readonly number[];
}

export function evenGrid({ domain }: Model, columns: readonly number[], layerElements: readonly number[]): MeshGrid {
  return {
    x: Float64Array.from(evenlySpaced(domain.x, columns[0] + 1)),
    y: Float64Array.from(evenlySpaced(domain.y, columns[1] + 1)),
    layerElements,
  };
}

/** Elements along x, y and z. */
export function gridSize({ x, y, layerElements }: MeshGrid): [number, number, number] {
  return [x.length - 1, y.length - 1, layerElements.reduce((sum, count) => sum + count, 0)];
}

/** The z of every element corner above one node of the grid, from the floor up. */
export function columnHeights(model: Model, grid: MeshGrid, i: number, j: number): number[] {
  const interfaces = interfaceHeights(model, grid.x[i], grid.y[j]);
  const heights = [interfaces[model.layers.length]];
  for (let layer = model.layers.length - 1; layer >= 0; layer--) {
    const [top, base, count] = [interfaces[layer], interfaces[layer + 1], grid.layerElements[layer]];
    if (!(top > base)) throw new InputError(crossingProblem(model, layer, [grid.x[i], grid.y[j]]));
    for (let level = 1; level <= count; level++) heights.push(between(base, top, level / count));
  }
  return heights;
}
