import type { Algebra } from '../../krylov/algebra.ts';
import { type Pair, PairSpace } from '../../krylov/pair-space.ts';
import { type LinearSystem, MINUS, PLUS, vectorOf } from '../../krylov/space.ts';
import { isFluid } from '../../model/material.ts';
import { RowBuilder, type SparseMatrix } from '../../model/sparse-matrix.ts';
import { scalesOf } from '../../solver/scales.ts';
import { type ComplexStiffness, complexStiffness } from './complex-stiffness.ts';
import { freedomOf, type WavePoints } from './wave-points.ts';

/**
 * (K − ω² (M + L + Lᵀ) + iωC) x = f, which is complex and symmetric. L puts a fluid's acceleration on the solid. A
 * fluid's unknown is χ / s and its rows are times s ω², where s makes them the size of the solid's.
 */
export interface SteadySystem {
  readonly points: WavePoints;
  readonly omega: number;
  readonly stiffness: ComplexStiffness;
  /** The factor on the stiffness, mass and dashpots of a solid or a fluid. */
  readonly weightOf: (isFluid: boolean) => number;
  /** Likewise on its loads. */
  readonly loadWeightOf: (isFluid: boolean) => number;
  /** L over the wetted area. */
  readonly coupling: number;
}

export function steadySystem(points: WavePoints, omega: number): SteadySystem {
  const { modulus, length } = scalesOf(points.mesh);
  const factor = 1 / (modulus * length);
  const s = Math.sqrt(modulus * (points.mesh.materials.find(isFluid)?.rho ?? 1)) / omega;
  const weightOf = (fluid: boolean): number => factor * (fluid ? (s * omega) ** 2 : 1);
  return {
    points,
    omega,
    stiffness: complexStiffness(points, omega, weightOf),
    weightOf,
    loadWeightOf: (fluid) => factor * (fluid ? s * omega * omega : 1),
    coupling: factor * s,
  };
}

/** Where a symmetric matrix keeps each entry of each row. */
const ENTRIES = [
  [0, 3, 4],
  [3, 1, 5],
  [4, 5, 2],
];

/** What a matrix has for one point. */
export interface PointRows {
  /** A symmetric matrix, or a multiple of the identity. */
  readonly own?: ArrayLike<number> | number;
  /** Against the other side of a wetted point: a column in a solid's rows, and a row in a fluid's. */
  readonly across?: readonly number[];
}

/** A matrix that joins each point only to itself and to the one that it wets. What cannot move has no entries. */
export function pointMatrix(points: WavePoints, rowsOf: (point: number, isFluid: boolean) => PointRows): SparseMatrix {
  const rows = new RowBuilder(3 * points.pointCount);
  for (let point = 0; point < points.pointCount; point++) {
    const [freedom, fluid] = [freedomOf(points, point), point >= points.firstFluid];
    const { own = 0, across }: PointRows = freedom > 0 ? rowsOf(point, fluid) : {};
    const other = across && points.contacts.get(point)?.other;
    for (let row = 0; row < 3; row++, rows.endRow()) {
      if (row >= freedom) continue;
      if (typeof own !== 'number') for (let at = 0; at < freedom; at++) rows.add(3 * point + at, own[ENTRIES[row][at]]);
      else if (own) rows.add(3 * point + row, own);
      if (!across || other === undefined) continue;
      if (fluid) across.forEach((entry, at) => rows.add(3 * other + at, entry));
      else rows.add(3 * other, across[row]);
    }
  }
  return rows.matrix;
}

export async function steadyOperator<Vector>(
  algebra: Algebra<Vector>,
  { points, omega, stiffness, weightOf, coupling }: SteadySystem,
): Promise<Omit<LinearSystem<Pair<Vector>>, 'precondition'>> {
  const { space } = algebra;
  const inertia = pointMatrix(points, (point, fluid) => ({
    own: -omega * omega * weightOf(fluid) * points.mass[point],
    across: points.contacts.get(point)?.area.map((entry) => -omega * omega * coupling * entry),
  }));
  const dashpots = pointMatrix(points, (point, fluid) => ({
    own: points.dashpots.get(point)?.map((entry) => omega * weightOf(fluid) * entry),
  }));
  const [realPart, imaginaryPart] = [
    [await algebra.sparse(inertia, 'csr'), await algebra.addStiffness(stiffness.real)],
    [await algebra.sparse(dashpots, 'csr'), await algebra.addStiffness(stiffness.imaginary)],
  ];
  const isFree = points.mass.includes(Infinity)
    ? vectorOf(
        space,
        new Float64Array(inertia.size).map((_, at) => Number(at % 3 < freedomOf(points, Math.floor(at / 3)))),
      )
    : undefined;
  const [whole, crossed] = [space.vector(), space.vector()];
  return {
    space: new PairSpace(space),
    apply(product, x) {
      for (const part of [0, 1]) {
        const sum = isFree ? whole : product[part];
        for (const operator of realPart) operator(sum, x[part]);
        for (const operator of imaginaryPart) operator(crossed, x[1 - part]);
        space.update(sum, PLUS, part === 0 ? MINUS : PLUS, crossed);
        if (isFree) space.multiply(product[part], isFree, sum);
      }
    },
  };
}
