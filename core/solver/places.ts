import { MeshLocator, placePoint } from '../mesh/locate.ts';
import { isFluidElement, type Mesh, type MeshLocation } from '../mesh/mesh.ts';
import { northAt } from '../model/geography.ts';
import { type FieldPath, InputError, type Problem } from '../model/input-error.ts';
import type { Material } from '../model/material.ts';
import type { Model, Position } from '../model/schema.ts';
import { refuse } from '../model/validate.ts';
import type { Vec3 } from '../model/vector.ts';

/** A point in the elements of one phase that hold it. */
export interface Spot {
  readonly position: Vec3;
  readonly locations: readonly MeshLocation[];
  readonly material: Material;
}

/** Puts a model's points into its mesh. */
export class Places {
  readonly model: Model;
  readonly mesh: Mesh;
  readonly locator: MeshLocator;

  constructor(model: Model, mesh: Mesh, locator: MeshLocator = new MeshLocator(mesh)) {
    this.model = model;
    this.mesh = mesh;
    this.locator = locator;
  }

  /** A point on a sea floor is in both phases, and is taken to be in the one that it prefers. */
  find(at: Position, field: FieldPath, prefers: 'solid' | 'fluid'): Spot {
    const { mesh } = this;
    const { position, locations: all } = placePoint(this.locator, at, field);
    const preferred = all.filter(({ element }) => isFluidElement(mesh, element) === (prefers === 'fluid'));
    const locations = preferred.length > 0 ? preferred : all;
    const material = mesh.materials[mesh.materialOf[locations[0].element]];
    return { position, locations, material: material.at?.(...position) ?? material };
  }

  /** East, north and up at a point, along the model's axes. */
  compass([x, y]: Vec3): [Vec3, Vec3, Vec3] {
    const turn = (northAt(this.model, x, y) * Math.PI) / 180;
    const [cosine, sine] = [Math.cos(turn), Math.sin(turn)];
    return [
      [cosine, -sine, 0],
      [sine, cosine, 0],
      [0, 0, 1],
    ];
  }
}

/** Works through all the items, so that one message can name every one that is at fault. */
export function mapOrRefuse<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Result,
): Result[] {
  const problems = new Map<string, Problem>();
  const results = items.flatMap((item, index) => {
    try {
      return [work(item, index)];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // A line or grid of stations is one field, and one message about it is enough.
      for (const problem of error.problems) {
        if (!problems.has(String(problem.field))) problems.set(String(problem.field), problem);
      }
      return [];
    }
  });
  refuse(problems.values());
  return results;
}
