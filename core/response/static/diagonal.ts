import { addAtPoints, type ElementForm, strideOf, type Term } from '../../krylov/element-form.ts';
import type { Basis } from '../../mesh/basis.ts';
import { elementMap, MAP_LENGTH, mapCofactors, TRILINEAR_LENGTH } from '../../mesh/element-map.ts';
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

/** Writes an element's own diagonal, laid out [node][component]. */
function writeDiagonal({ size }: Basis, squares: Float64Array, axial: Float64Array, own: Float64Array): void {
  const plane = size * size;
  for (let k = 0, node = 0; k < size; k++) {
    for (let j = 0; j < size; j++) {
      for (let i = 0; i < size; i++, node++) {
        let x = 0;
        let y = 0;
        let z = 0;
        for (let other = 0; other < size; other++) {
          const xi = 9 * (node + other - i);
          const eta = 9 * (node + (other - j) * size) + 3;
          const zeta = 9 * (node + (other - k) * plane) + 6;
          const ofXi = squares[other * size + i];
          const ofEta = squares[other * size + j];
          const ofZeta = squares[other * size + k];
          x += ofXi * axial[xi] + ofEta * axial[eta] + ofZeta * axial[zeta];
          y += ofXi * axial[xi + 1] + ofEta * axial[eta + 1] + ofZeta * axial[zeta + 1];
          z += ofXi * axial[xi + 2] + ofEta * axial[eta + 2] + ofZeta * axial[zeta + 2];
        }
        own[3 * node] = x;
        own[3 * node + 1] = y;
        own[3 * node + 2] = z;
      }
    }
  }
}

/** Whether two maps differ by no more than a shift and rounding. */
function areCongruent(map: Float64Array, other: Float64Array): boolean {
  let gap = 0;
  for (let at = 3; at < TRILINEAR_LENGTH; at++) gap += Math.abs(map[at] - other[at]);
  return !map[TRILINEAR_LENGTH] && gap < 1e-9 * Math.abs(map[3]);
}

/** The diagonal of a solid's stiffness: exact for isotropic boxes, and near enough to precondition any other. */
export function stiffnessDiagonal(form: ElementForm): Float64Array {
  const { mesh, basis } = form;
  const diagonal = new Float64Array(3 * form.pointCount).fill(0);
  const [weights, squares] = [nodeWeights(basis), basis.derivative.map((slope) => slope * slope)];
  const [map, lastMap] = [new Float64Array(MAP_LENGTH), new Float64Array(MAP_LENGTH)];
  const [axial, own] = [new Float64Array(9 * weights.length), new Float64Array(3 * weights.length)];
  let last: Term | undefined;
  for (const term of form.terms) {
    elementMap(mesh, term.element, map);
    // Under level ground, most elements are copies of the one before.
    if (term.moduli !== last?.moduli || term.factor !== last.factor || !areCongruent(map, lastMap)) {
      writeAxial(basis, weights, map, term, axial);
      writeDiagonal(basis, squares, axial, own);
      lastMap.set(map);
      last = term;
    }
    addAtPoints(form, term.element, own, diagonal);
  }
  return diagonal;
}
