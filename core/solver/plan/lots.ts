import { sum } from 'd3-array';
import { importedSpongeCount } from '../../mesh/imported-build.ts';
import { SEA, tallyOutline } from '../../mesh/outline.ts';
import { materialsOf } from '../../model/ground.ts';
import type { Model } from '../../model/schema.ts';
import type { MaterialSpec } from '../../model/schema/material.ts';
import type { Resolution } from './resolution.ts';

/** Elements that cost alike. */
export interface Lot {
  readonly elements: number;
  readonly sponge: number;
  /** None in the sea. */
  readonly specs: readonly MaterialSpec[];
  /** Whether they follow a surface that is not level. */
  readonly draped: boolean;
  /** Whether they have a shape other than a box. */
  readonly uneven: boolean;
  /** None in an imported mesh. */
  readonly layer?: number;
}

/** A mesh that is yet to be built, as its lots and its count of points. */
export function lotsOf(model: Model, { outline, degree }: Resolution): { lots: Lot[]; points: number } {
  if (!outline) {
    const sponge = importedSpongeCount(model);
    const elements = (model.mesh?.data?.numbers.length ?? 0) + sponge;
    const specs = materialsOf(model).map(({ material }) => material);
    const points = Math.round((degree * Math.cbrt(elements) + 1) ** 3);
    return { lots: [{ elements, sponge, specs, draped: true, uneven: true }], points };
  }
  const tallies = tallyOutline(model, outline, degree);
  const isUneven = (surface: unknown): boolean => typeof surface === 'object';
  const lastUneven = model.layers.findLastIndex(({ bottom }) => isUneven(bottom));
  const lots = tallies.map(({ layer, elements, sponge, brick }) => {
    const draped = isUneven(model.terrain) || (lastUneven >= 0 && layer <= lastUneven + 1);
    const specs = layer === SEA ? [] : [model.layers[layer]];
    return { elements, sponge, specs, draped, uneven: brick || draped, layer };
  });
  return { lots, points: Math.round(sum(tallies, ({ points }) => points)) };
}
