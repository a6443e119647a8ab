import { range } from 'd3-array';
import { type CornerMap, type ElementForm, NO_OWNER, strideOf, type Term } from '../../krylov/element-form.ts';
import { type Basis, basisSlopes, basisValues, createBasis } from '../../mesh/basis.ts';
import { elementMap, MAP_LENGTH, mapCofactors } from '../../mesh/element-map.ts';
import { RowBuilder, type SparseMatrix } from '../../model/sparse-matrix.ts';
import { nodeReference, nodeWeights } from '../../solver/element-nodes.ts';
import { shapeValues } from '../../solver/interpolation.ts';
import { isotropicAt } from './diagonal.ts';
import type { Constrained } from './constraints.ts';

export const COARSE_BASIS: Basis = createBasis(1);

const GAUSS_POINTS = range(8).map((at) => nodeReference(COARSE_BASIS, at).map((end) => end / Math.sqrt(3)));
/** Laid out [Gauss point][corner][axis]. */
const SLOPES = GAUSS_POINTS.flatMap((point) =>
  range(24).map((at) => {
    const [corner, along] = [Math.floor(at / 3), at % 3];
    const factor = (axis: number): number =>
      (axis === along ? basisSlopes : basisValues)(COARSE_BASIS, point[axis])[(corner >> axis) & 1];
    return factor(0) * factor(1) * factor(2);
  }),
);

/** Each element's corner functions' gradients, laid out as SLOPES and times the root of the Jacobian. */
function weightedGradients({ mesh, terms }: ElementForm): Float32Array {
  const gradients = new Float32Array(SLOPES.length * terms.length);
  const [map, c] = [new Float64Array(MAP_LENGTH), new Float64Array(9)];
  for (let element = 0, to = 0; element < terms.length; element++) {
    elementMap(mesh, element, map);
    for (let point = 0, at = 0; point < 8; point++) {
      const scale =
        1 / Math.sqrt(mapCofactors(map, GAUSS_POINTS[point][0], GAUSS_POINTS[point][1], GAUSS_POINTS[point][2], c));
      for (let corner = 0; corner < 8; corner++, at += 3) {
        for (let axis = 0; axis < 3; axis++)
          gradients[to++] =
            scale * (SLOPES[at] * c[axis] + SLOPES[at + 1] * c[3 + axis] + SLOPES[at + 2] * c[6 + axis]);
      }
    }
  }
  return gradients;
}

/** The mean λ and μ of a term. */
function meanModuli(term: Term, weights: Float64Array): Float64Array {
  const [mean, own] = [new Float64Array(2), new Float64Array(2)];
  if (strideOf(term) === 0) return isotropicAt(term, 0, mean);
  for (let node = 0; node < weights.length; node++) {
    isotropicAt(term, node, own);
    for (let at = 0; at < 2; at++) mean[at] += (weights[node] * own[at]) / 8;
  }
  return mean;
}

/** Writes the 3 × 3 stiffness between two corners, whose gradients begin at `a` and `b`. */
function writeBlock(gradients: Float32Array, a: number, b: number, moduli: Float64Array, block: Float64Array): void {
  // The sums of one gradient's components times the other's, in plain variables for speed.
  let xx = 0;
  let xy = 0;
  let xz = 0;
  let yx = 0;
  let yy = 0;
  let yz = 0;
  let zx = 0;
  let zy = 0;
  let zz = 0;
  for (let at = 0; at < 8 * 24; at += 24) {
    const ax = gradients[a + at];
    const ay = gradients[a + at + 1];
    const az = gradients[a + at + 2];
    const bx = gradients[b + at];
    const by = gradients[b + at + 1];
    const bz = gradients[b + at + 2];
    xx += ax * bx;
    xy += ax * by;
    xz += ax * bz;
    yx += ay * bx;
    yy += ay * by;
    yz += ay * bz;
    zx += az * bx;
    zy += az * by;
    zz += az * bz;
  }
  const lambda = moduli[0];
  const mu = moduli[1];
  const shear = mu * (xx + yy + zz);
  block[0] = (lambda + mu) * xx + shear;
  block[1] = lambda * xy + mu * yx;
  block[2] = lambda * xz + mu * zx;
  block[3] = lambda * yx + mu * xy;
  block[4] = (lambda + mu) * yy + shear;
  block[5] = lambda * yz + mu * zy;
  block[6] = lambda * zx + mu * xz;
  block[7] = lambda * zy + mu * yz;
  block[8] = (lambda + mu) * zz + shear;
}

/** Takes a field at the free corners to each element's own eight. */
export function spreadToElements({ points, spread: { starts, columns, values } }: Constrained): SparseMatrix {
  const rows = new RowBuilder(points.length, 2);
  for (const point of points) {
    for (let entry = starts[point]; entry < starts[point + 1]; entry++) rows.add(columns[entry], values[entry]);
    rows.endRow();
  }
  return rows.matrix;
}

/**
 * The stiffness of the same elements at degree 1, between the free corners, with each element's mean isotropic moduli.
 * The form has one term for each element, in order. `uses` is the transpose of `spreadToElements`.
 */
export function assembleCoarse(
  form: ElementForm,
  { starts, columns, values }: SparseMatrix,
  uses: SparseMatrix,
): SparseMatrix {
  const gradients = weightedGradients(form);
  const weights = nodeWeights(form.basis);
  const moduli = form.terms.map((term) => meanModuli(term, weights));
  const rows = new RowBuilder(3 * uses.size, 100);
  const [sums, block, isMet] = [new Float64Array(9 * uses.size), new Float64Array(9), new Uint8Array(uses.size)];
  const met = new Uint32Array(uses.size);

  /** Sums a corner's blocks with all others, and returns how many of those it has met. */
  function gather(point: number): number {
    let count = 0;
    for (let use = uses.starts[point]; use < uses.starts[point + 1]; use++) {
      const element = uses.columns[use] >> 3;
      const first = SLOPES.length * element;
      for (let corner = 0; corner < 8; corner++) {
        writeBlock(gradients, first + 3 * (uses.columns[use] & 7), first + 3 * corner, moduli[element], block);
        for (let entry = starts[8 * element + corner]; entry < starts[8 * element + corner + 1]; entry++) {
          const column = columns[entry];
          const weight = uses.values[use] * values[entry];
          if (!isMet[column]) met[count++] = column;
          for (let at = 0; at < 9; at++)
            sums[9 * column + at] = (isMet[column] ? sums[9 * column + at] : 0) + weight * block[at];
          isMet[column] = 1;
        }
      }
    }
    return count;
  }

  function addRows(others: Uint32Array): void {
    for (let i = 0; i < 3; i++) {
      for (let at = 0; at < others.length; at++) {
        for (let j = 0; j < 3; j++) rows.add(3 * others[at] + j, sums[9 * others[at] + 3 * i + j]);
        isMet[others[at]] = 0;
      }
      rows.endRow();
    }
  }

  for (let point = 0; point < uses.size; point++) addRows(met.subarray(0, gather(point)).sort());
  return rows.matrix;
}

/** From the elements' corners to the free points of the fine level. */
export function cornerMapOf({ basis, points, owners, isFree }: Constrained): CornerMap {
  const shapes = range(basis.size ** 3).flatMap((node) => [...shapeValues(COARSE_BASIS, nodeReference(basis, node))]);
  const ofFree = owners.slice();
  for (let point = 0; point < ofFree.length; point++) if (!isFree[point]) ofFree[point] = NO_OWNER;
  return { points, owners: ofFree, shapes: Float64Array.from(shapes) };
}
