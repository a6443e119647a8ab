import type { FieldPath } from './input-error.ts';
import type { Model, Position, Surface } from './schema.ts';
import type { MaterialSpec } from './schema/material.ts';
import { heightAt } from './surface.ts';
import type { Vec3 } from './vector.ts';

export function groundHeight(model: Pick<Model, 'terrain'>, x: number, y: number): number {
  return heightAt(model.terrain ?? 0, x, y);
}

/**
 * The z of the terrain, of each layer's base in turn and so, last, of the floor. Where a base would rise above its
 * layer's top it is held there, and the layer has pinched out.
 */
export function interfaceHeights(model: Model, x: number, y: number): number[] {
  const heights = [groundHeight(model, x, y)];
  for (let index = 0; index < model.layers.length - 1; index++) {
    const { bottom, thickness = 0 } = model.layers[index];
    heights.push(bottom === undefined ? heights[index] - thickness : Math.min(heightAt(bottom, x, y), heights[index]));
  }
  heights.push(-model.domain.depth);
  return heights;
}

/** Where a position lies on the ideal terrain. A run measures depth from the mesh's own surface. */
export function positionOf(model: Pick<Model, 'terrain'>, { x, y, z, depth = 0 }: Position): Vec3 {
  return [x, y, z ?? groundHeight(model, x, y) - depth];
}

/** The layer that holds a point, and the z of its top and base there. A point on an interface is in the upper layer. */
export function layerAt(model: Model, [x, y, z]: Vec3): { layer: number; top: number; base: number } {
  const heights = interfaceHeights(model, x, y);
  let layer = 0;
  while (layer < model.layers.length - 1 && (z < heights[layer + 1] || heights[layer] === heights[layer + 1])) layer++;
  return { layer, top: heights[layer], base: heights[layer + 1] };
}

/** The terrain and the layer bases that a model gives as surfaces. */
export function surfacesOf(model: Model): { surface: Surface; field: FieldPath }[] {
  return [
    { surface: model.terrain, field: ['terrain'] },
    ...model.layers.map(({ bottom }, index) => ({ surface: bottom, field: ['layers', index, 'bottom'] })),
  ].flatMap(({ surface, field }) => (surface === undefined ? [] : [{ surface, field }]));
}

export function basinFloorsOf({ bodies = [] }: Model): { surface: Surface; field: FieldPath }[] {
  return bodies.flatMap(({ basin }, index) =>
    basin ? [{ surface: basin.bottom, field: ['bodies', index, 'basin', 'bottom'] }] : [],
  );
}

/** Every material that a model gives. */
export function materialsOf({ layers, bodies = [], mesh }: Model): { material: MaterialSpec; field: FieldPath }[] {
  return [
    ...layers.map((material, index) => ({ material, field: ['layers', index] })),
    ...bodies.map((material, index) => ({ material, field: ['bodies', index] })),
    ...(mesh?.regions ?? []).map((material, index) => ({ material, field: ['mesh', 'regions', index] })),
    ...(mesh?.groups ?? []).map((material, index) => ({ material, field: ['mesh', 'groups', index] })),
  ];
}
