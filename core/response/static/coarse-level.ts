import { range } from 'd3-array';
import { type ElementForm, strideOf, type Term } from '../../krylov/element-form.ts';
import { type Basis, basisSlopes, basisValues, createBasis } from '../../mesh/basis.ts';
import { elementMap, MAP_LENGTH, mapCofactors } from '../../mesh/element-map.ts';
import { RowBuilder, type SparseMatrix, transposed } from '../../model/sparse-matrix.ts';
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
function writeBlock(
  gradients: Float32Array,
  a: number,
  b: number,
  lambda: number,
  mu: number,
  block: Float64Array,
): void {
  let trace = 0;
  block.fill(0);
  for (let i = 0; i < 3; i++) {
    for (let j = 0; j < 3; j++) {
      let product = 0;
      for (let at = 0; at < SLOPES.length; at += 24) product += gradients[a + at + i] * gradients[b + at + j];
      block[3 * i + j] += lambda * product;
      block[3 * j + i] += mu * product;
      if (i === j) trace += product;
    }
  }
  for (let at = 0; at < 9; at += 4) block[at] += mu * trace;
}

/**
 * The stiffness of the same elements at degree 1, between the free corners, with each element's mean isotropic moduli.
 * The form has one term for each element, in order.
 */
export function assembleCoarse(form: ElementForm, { points, pointCount, spread }: Constrained): SparseMatrix {
  const gradients = weightedGradients(form);
  const weights = nodeWeights(form.basis);
  const moduli = form.terms.map((term) => meanModuli(term, weights));
  const { starts, columns, values } = spread;
  const toCorners = new RowBuilder(points.length, 2);
  for (const point of points) {
    for (let entry = starts[point]; entry < starts[point + 1]; entry++) toCorners.add(columns[entry], values[entry]);
    toCorners.endRow();
  }
  const uses = transposed(toCorners.matrix, pointCount);

  const rows = new RowBuilder(3 * pointCount, 81);
  const [sums, block, isMet] = [new Float64Array(9 * pointCount), new Float64Array(9), new Uint8Array(pointCount)];
  function gather(point: number): number[] {
    const met: number[] = [];
    for (let use = uses.starts[point]; use < uses.starts[point + 1]; use++) {
      const element = uses.columns[use] >> 3;
      const first = SLOPES.length * element;
      for (let corner = 0; corner < 8; corner++) {
        writeBlock(
          gradients,
          first + 3 * (uses.columns[use] & 7),
          first + 3 * corner,
          moduli[element][0],
          moduli[element][1],
          block,
        );
        const other = points[8 * element + corner];
        for (let entry = starts[other]; entry < starts[other + 1]; entry++) {
          const column = columns[entry];
          if (!isMet[column]) met.push(column);
          isMet[column] = 1;
          for (let at = 0; at < 9; at++) sums[9 * column + at] += uses.values[use] * values[entry] * block[at];
        }
      }
    }
    return met.sort((a, b) => a - b);
  }
  for (let point = 0; point < pointCount; point++) {
    const met = gather(point);
    for (let i = 0; i < 3; i++) {
      for (const column of met) for (let j = 0; j < 3; j++) rows.add(3 * column + j, sums[9 * column + 3 * i + j]);
      rows.endRow();
    }
    for (const column of met) {
      sums.fill(0, 9 * column, 9 * column + 9);
      isMet[column] = 0;
    }
  }
  return rows.matrix;
}

/** Takes a field at all the corners to the free points of the fine level. */
export function prolongation(fine: Constrained, coarse: Constrained): SparseMatrix {
  const nodes = fine.basis.size ** 3;
  const shapes = range(nodes).map((node) => shapeValues(COARSE_BASIS, nodeReference(fine.basis, node)));
  const rows = new RowBuilder(fine.pointCount, 6);
  for (let point = 0; point < fine.pointCount; point++) {
    const element = Math.floor(fine.owners[point] / nodes);
    const shape = shapes[fine.owners[point] % nodes];
    for (let corner = 0; fine.isFree[point] && corner < 8; corner++)
      if (shape[corner]) rows.add(coarse.points[8 * element + corner], shape[corner]);
    rows.endRow();
  }
  return rows.matrix;
}
