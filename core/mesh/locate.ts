import { InputError, type FieldPath } from '../model/input-error.ts';
import { isFluid } from '../model/material.ts';
import type { Position } from '../model/schema.ts';
import type { Vec3 } from '../model/vector.ts';
import { figure } from '../model/wording.ts';
import { ElementBins, REACH } from './element-bins.ts';
import { elementMap, MAP_LENGTH, mapCofactors, mapPoint } from './element-map.ts';
import type { Mesh, MeshLocation } from './mesh.ts';

/** A reference coordinate this close to ±1 is on the face. */
const ON_FACE = 1e-9;
const CONVERGED = 1e-11;
const MOST_ITERATIONS = 25;

function outermost([xi, eta, zeta]: Vec3): number {
  return Math.max(Math.abs(xi), Math.abs(eta), Math.abs(zeta));
}

/** Finds points in any conforming mesh. Everything that goes in or comes out is in model coordinates. */
export class MeshLocator {
  readonly #mesh: Mesh;
  readonly #bins: ElementBins;
  readonly #map = new Float64Array(MAP_LENGTH);
  readonly #cofactors = new Float64Array(9);
  readonly #reference: [number, number, number] = [0, 0, 0];

  constructor(mesh: Mesh) {
    this.#mesh = mesh;
    this.#bins = new ElementBins(mesh);
  }

  /** The z of the top of the mesh, or undefined beyond its edge. */
  surfaceHeight(x: number, y: number): number | undefined {
    return this.#heightWithout(() => false, x, y);
  }

  /** Likewise without the sea, and without a sponge over the ground: the level from which depths count. */
  groundHeight(x: number, y: number): number | undefined {
    return this.#underSponge(this.#heightWithout((material) => material === this.#mesh.sea, x, y));
  }

  /** Likewise without any fluid. */
  solidHeight(x: number, y: number): number | undefined {
    return this.#underSponge(this.#heightWithout((material) => isFluid(this.#mesh.materials[material]), x, y));
  }

  #underSponge(height: number | undefined): number | undefined {
    return height === undefined ? undefined : Math.min(height, this.#mesh.domain?.[2][1] ?? Infinity);
  }

  #heightWithout(isLeftOut: (material: number) => boolean, modelX: number, modelY: number): number | undefined {
    const { origin } = this.#mesh;
    const [x, y] = [modelX - origin[0], modelY - origin[1]];
    let highest = -Infinity;
    for (let k = this.#bins.counts[2] - 1; k >= 0 && highest < this.#bins.baseOf(k + 1); k--) {
      this.#bins.visit(x, y, k, highest, Infinity, (element) => {
        if (isLeftOut(this.#mesh.materialOf[element])) return;
        elementMap(this.#mesh, element, this.#map);
        for (let face = 0; face < 6; face++) highest = Math.max(highest, this.#faceHeight(face, x, y));
      });
    }
    return highest === -Infinity ? undefined : highest + origin[2];
  }

  /** Every element that holds the point; failing that the one that misses it least, within ±1.01; or none. */
  find(point: Vec3): MeshLocation[] {
    const { origin } = this.#mesh;
    const [x, y, z] = [point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]];
    const holders: MeshLocation[] = [];
    let nearest: MeshLocation[] = [];
    let least = REACH + ON_FACE;
    this.#bins.visit(x, y, this.#bins.binOf(2, z), z, z, (element) => {
      const reference = this.#invert(element, x, y, z);
      if (!reference) return;
      const reach = outermost(reference);
      if (reach <= 1 + ON_FACE) holders.push({ element, reference });
      else if (reach < least) [nearest, least] = [[{ element, reference }], reach];
    });
    return holders.length > 0 ? holders : nearest;
  }

  /** Newton's method on the element's map. */
  #invert(element: number, x: number, y: number, z: number): Vec3 | undefined {
    const map = elementMap(this.#mesh, element, this.#map);
    const c = this.#cofactors;
    const reference: [number, number, number] = [0, 0, 0];
    for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      const at = mapPoint(map, reference);
      const jacobian = mapCofactors(map, reference[0], reference[1], reference[2], c);
      let change = 0;
      for (let axis = 0; axis < 3; axis++) {
        const step =
          (c[3 * axis] * (x - at[0]) + c[3 * axis + 1] * (y - at[1]) + c[3 * axis + 2] * (z - at[2])) / jacobian;
        // Far outside the element the map may fold over, so the search stays close to it.
        reference[axis] = Math.min(Math.max(reference[axis] + step, -1.5), 1.5);
        change += Math.abs(step);
      }
      // Convergence is quadratic: the error left is about the square of the last change.
      if (change < Math.sqrt(CONVERGED) / 100) return reference;
    }
    return undefined;
  }

  /** The z at which a vertical line meets an upward face of the element in `#map`, or −∞. */
  #faceHeight(face: number, x: number, y: number): number {
    const axis = face >> 1;
    const side = face & 1 ? 1 : -1;
    const c = this.#cofactors;
    const reference = this.#reference;
    reference[0] = reference[1] = reference[2] = 0;
    reference[axis] = side;
    for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      const jacobian = mapCofactors(this.#map, reference[0], reference[1], reference[2], c);
      const nx = c[3 * axis];
      const ny = c[3 * axis + 1];
      const nz = c[3 * axis + 2];
      if (!(side * nz > 1e-9 * (Math.abs(nx) + Math.abs(ny)))) break;
      // The move to the line that stays within the face's tangent plane.
      const at = mapPoint(this.#map, reference);
      const dx = x - at[0];
      const dy = y - at[1];
      const dz = -(nx * dx + ny * dy) / nz;
      let change = 0;
      for (let along = 0; along < 3; along++) {
        if (along === axis) continue;
        const step = (c[3 * along] * dx + c[3 * along + 1] * dy + c[3 * along + 2] * dz) / jacobian;
        reference[along] += step;
        change += Math.abs(step);
      }
      if (change < CONVERGED) return outermost(reference) <= 1 + ON_FACE ? at[2] + dz : -Infinity;
    }
    return -Infinity;
  }
}

/** Finds a source or receiver in the mesh, measuring depth from the mesh's own surface. */
export function placePoint(
  locator: MeshLocator,
  { x, y, z, depth = 0 }: Position,
  field: FieldPath,
): { position: Vec3; locations: MeshLocation[] } {
  const surface = locator.groundHeight(x, y);
  const where = `x = ${figure(x)}, y = ${figure(y)}`;
  if (surface === undefined) {
    const remedy = 'Move it inside, or widen the domain; x is east and y north, in metres.';
    throw new InputError({ field, message: `The point at ${where} is outside the mesh.`, remedy });
  }
  const position: Vec3 = [x, y, z ?? surface - depth];
  const locations = locator.find(position);
  if (locations.length > 0) return { position, locations };
  const height = position[2] - surface;
  throw new InputError({
    field,
    message: `The point at ${where} is ${figure(Math.abs(height))} m ${height > 0 ? 'above' : 'below'} the ground, where there is no mesh.`,
    remedy:
      height > 0
        ? 'Give it a depth of 0 or more, or move it into deeper water.'
        : 'Raise it, make the domain deeper, or move it out of a cavity.',
  });
}
