import { group } from 'd3-array';
import { type Basis, basisSlopes, basisValues } from '../mesh/basis.ts';
import { elementMap, MAP_LENGTH, mapCofactors } from '../mesh/element-map.ts';
import { isFluidElement, type Mesh, type MeshLocation } from '../mesh/mesh.ts';
import type { Vec3 } from '../model/vector.ts';
import { shapeValues } from './interpolation.ts';
import { mediumAt, varies } from './media.ts';
import { symmetricTimes } from './symmetric.ts';

/** A source, less its time function. */
export interface Load {
  /** Every element that holds the point. A gradient jumps across a face, so the load is their mean. */
  readonly locations: readonly MeshLocation[];
  /** Which of the problem's histories it follows. */
  readonly history: number;
  /**
   * N·m as a symmetric matrix; N; or Pa, over the whole of the parallelogram face that the location is the centre of.
   * A fluid takes only tensors, and of those the mean of the diagonal, as a volume M / κ.
   */
  readonly strength: { readonly tensor: readonly number[] } | { readonly force: Vec3 } | { readonly traction: Vec3 };
}

/**
 * The loads, element by element. A load's force on node (i, j, k) factors as
 *
 *     V₀ f_i g_j h_k + V₁ f′_i g_j h_k + V₂ f_i g′_j h_k + V₃ f_i g_j h′_k
 *
 * so its record is the four vectors V and then a pair (value, slope) for each node of each axis: a tenth of the size of
 * the nodal forces, which is what lets a fault have 100,000 of them.
 */
export interface LoadTable {
  readonly elements: readonly number[];
  readonly inFluid: readonly boolean[];
  /** The records of `elements[e]` are `starts[e]` up to `starts[e + 1]`. */
  readonly starts: Uint32Array;
  readonly histories: Uint32Array;
  readonly records: Float64Array;
}

export const LOAD_VECTORS = 12;

export function loadRecordLength({ size }: Basis): number {
  return LOAD_VECTORS + 6 * size;
}

const map = new Float64Array(MAP_LENGTH);
const cofactors = new Float64Array(9);

function writeRecord(mesh: Mesh, basis: Basis, load: Load, location: MeshLocation, record: Float64Array): void {
  const { strength, locations } = load;
  const { element, reference } = location;
  const jacobian = mapCofactors(elementMap(mesh, element, map), ...reference, cofactors);
  const normal = (axis: number): Vec3 => [cofactors[3 * axis], cofactors[3 * axis + 1], cofactors[3 * axis + 2]];
  const across = 'traction' in strength ? reference.findIndex((at) => Math.abs(at) > 0.5) : undefined;
  reference.forEach((at, axis) => {
    const values = across === undefined || axis === across ? basisValues(basis, at) : basis.weights;
    basisSlopes(basis, at).forEach((slope, node) => {
      record[LOAD_VECTORS + 2 * (axis * basis.size + node)] = values[node];
      record[LOAD_VECTORS + 2 * (axis * basis.size + node) + 1] = slope;
    });
  });

  const put = (vector: number, [x, y, z]: Vec3, factor: number): void =>
    record.set(
      [x, y, z].map((entry) => (factor * entry) / locations.length),
      3 * vector,
    );
  if (isFluidElement(mesh, element)) {
    if (!('tensor' in strength)) throw new TypeError('A fluid takes only moment tensors.');
    const medium = mediumAt(mesh, basis, element);
    const compliance = varies(medium)
      ? shapeValues(basis, reference).reduce((sum, value, node) => sum + value * medium.inertia[node], 0)
      : medium.inertia[0];
    put(0, [strength.tensor[0] + strength.tensor[1] + strength.tensor[2], 0, 0], -compliance / 3);
  } else if ('tensor' in strength) {
    for (let axis = 0; axis < 3; axis++) put(1 + axis, symmetricTimes(strength.tensor, 0, normal(axis)), 1 / jacobian);
  } else if ('force' in strength) {
    put(0, strength.force, 1);
  } else {
    put(0, strength.traction, Math.hypot(...normal(across as number)));
  }
}

export function tabulateLoads(mesh: Mesh, basis: Basis, loads: readonly Load[]): LoadTable {
  const shares = loads.flatMap((load) => load.locations.map((location) => ({ load, location })));
  const byElement = group(shares, ({ location }) => location.element);
  const length = loadRecordLength(basis);
  const table = {
    elements: [...byElement.keys()],
    inFluid: Array.from(byElement.keys(), (element) => isFluidElement(mesh, element)),
    starts: new Uint32Array(byElement.size + 1),
    histories: new Uint32Array(shares.length),
    records: new Float64Array(length * shares.length),
  };
  let row = 0;
  [...byElement.values()].forEach((inElement, index) => {
    for (const { load, location } of inElement) {
      writeRecord(mesh, basis, load, location, table.records.subarray(length * row, length * (row + 1)));
      table.histories[row++] = load.history;
    }
    table.starts[index + 1] = row;
  });
  return table;
}

/** Adds `amplitude` times a record's force on each node to `forces`, which holds x, y and z of each. */
export function addNodalForces(
  basis: Basis,
  records: Float64Array,
  row: number,
  amplitude: number,
  forces: Float64Array,
): void {
  const { size } = basis;
  const v = loadRecordLength(basis) * row;
  const [xi, eta, zeta] = [v + LOAD_VECTORS, v + LOAD_VECTORS + 2 * size, v + LOAD_VECTORS + 4 * size];
  for (let k = 0, at = 0; k < size; k++) {
    for (let j = 0; j < size; j++) {
      const plain = amplitude * records[eta + 2 * j] * records[zeta + 2 * k];
      const dEta = amplitude * records[eta + 2 * j + 1] * records[zeta + 2 * k];
      const dZeta = amplitude * records[eta + 2 * j] * records[zeta + 2 * k + 1];
      for (let i = 0; i < size; i++) {
        for (let c = v; c < v + 3; c++, at++) {
          forces[at] +=
            records[xi + 2 * i] * (plain * records[c] + dEta * records[c + 6] + dZeta * records[c + 9]) +
            records[xi + 2 * i + 1] * plain * records[c + 3];
        }
      }
    }
  }
}
