import { overlapOf, shapeOf } from './bodies.ts';
import { materialsOf } from './ground.ts';
import type { FieldPath } from './input-error.ts';
import type { Model } from './schema.ts';
import type { MaterialSpec } from './schema/material.ts';
import { type Extent, layerExtent, wholeExtent } from './survey.ts';

export interface PlacedMaterial {
  readonly material: MaterialSpec;
  readonly field: FieldPath;
  /** None if it lies outside the domain. */
  readonly extent?: Extent;
}

/** Every material of a model whose geometry is sound, with the stretch of ground that it may fill. */
export function placedMaterials(model: Model): PlacedMaterial[] {
  const whole = wholeExtent(model);
  return materialsOf(model).map(({ material, field }) => {
    const [list, index] = [field[0], Number(field[1])];
    const body = list === 'bodies' ? model.bodies?.[index] : undefined;
    if (body) return { material, field, extent: overlapOf(shapeOf(model, body), model, whole) };
    return { material, field, extent: list === 'layers' ? layerExtent(model, index) : whole };
  });
}
