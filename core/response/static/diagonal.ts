import { type ElementForm, pointsOf, strideOf, type Term } from '../../krylov/element-form.ts';
import type { Basis } from '../../mesh/basis.ts';
import { elementMap, MAP_LENGTH, mapCofactors } from '../../mesh/element-map.ts';
import { meanSpeeds } from '../../model/anisotropy.ts';
import { nodeWeights } from '../../solver/element-nodes.ts';
import { LAW_WIDTHS } from '../../solver/laws.ts';

/** Writes λ and μ of a solid's term at a node, times its factor. An anisotropic one gives its means over direction. */
export function isotropicAt(term: Term, node: number, into: Float64Array): Float64Array {
  const { law, moduli, factor } = term;
  const at = strideOf(term) * LAW_WIDTHS[law] * node;
  if (law === 'anisotropic') {
    const { vp, vs } = meanSpeeds(moduli.subarray(at), 1);
    into.set([factor * (vp * vp - 2 * vs * vs), factor * vs * vs]);
  } else {
    into[0] = factor * moduli[at];
    into[1] = factor * moduli[at + 1];
  }
  return into;
}

/** Writes the stiffness of each component to a slope along each reference axis, laid out [node][axis][component]. */
function writeAxial(basis: Basis, weights: Float64Array, map: Float64Array, term: Term, axial: Float64Array): void {
  const { size, points } = basis;
  const [c, lame] = [new Float64Array(9), isotropicAt(term, 0, new Float64Array(2))];
  const varies = strideOf(term);
  for (let k = 0, node = 0; k < size; k++) {
    for (let j = 0; j < size; j++) {
      for (let i = 0; i < size; i++, node++) {
        const weight = weights[node] / mapCofactors(map, points[i], points[j], points[k], c);
        if (varies) isotropicAt(term, node, lame);
        for (let row = 0; row < 9; row += 3) {
          const shear = lame[1] * (c[row] * c[row] + c[row + 1] * c[row + 1] + c[row + 2] * c[row + 2]);
          for (let at = row; at < row + 3; at++)
            axial[9 * node + at] = weight * (shear + (lame[0] + lame[1]) * c[at] * c[at]);
        }
      }
    }
  }
}

function addDiagonal(
  { size }: Basis,
  squares: Float64Array,
  axial: Float64Array,
  points: Uint32Array,
  diagonal: Float64Array,
): void {
  for (let axis = 0, stride = 1; axis < 3; axis++, stride *= size) {
    for (let node = 0; node < points.length; node++) {
      const own = ((node / stride) | 0) % size;
      let x = 0;
      let y = 0;
      let z = 0;
      for (let other = 0, at = 9 * (node - own * stride) + 3 * axis; other < size; other++, at += 9 * stride) {
        const square = squares[other * size + own];
        x += square * axial[at];
        y += square * axial[at + 1];
        z += square * axial[at + 2];
      }
      diagonal[3 * points[node]] += x;
      diagonal[3 * points[node] + 1] += y;
      diagonal[3 * points[node] + 2] += z;
    }
  }
}

/** The diagonal of a solid's stiffness: exact for isotropic boxes, and near enough to precondition any other. */
export function stiffnessDiagonal(form: ElementForm): Float64Array {
  const { mesh, basis } = form;
  const diagonal = new Float64Array(3 * form.pointCount);
  const [weights, squares] = [nodeWeights(basis), basis.derivative.map((slope) => slope * slope)];
  const [map, axial] = [new Float64Array(MAP_LENGTH), new Float64Array(9 * weights.length)];
  for (const term of form.terms) {
    writeAxial(basis, weights, elementMap(mesh, term.element, map), term, axial);
    addDiagonal(basis, squares, axial, pointsOf(form, term.element), diagonal);
  }
  return diagonal;
}
