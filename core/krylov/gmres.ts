import { range } from 'd3-array';
import { type LinearSystem, type Method, MINUS, NOTHING, ONE, PLUS } from './space.ts';

/** Iterations in a cycle. The host waits for the device once in each, unless they are costly. */
const RESTART = 30;
/** A cycle that leaves more of the residual than this has stagnated. */
const STAGNANT = 0.999;

const RESIDUAL = 1;
const FIRST_WEIGHT = 2;
/** The slot of an entry of Hessenberg's matrix. */
const entryOf = (row: number, column: number): number => FIRST_WEIGHT + RESTART + column * (RESTART + 1) + row;

interface Fit {
  readonly weights: Float64Array;
  readonly residual: number;
}

/**
 * The weights of the basis that leave the least residual, by Givens's rotations. Columns are taken only until that is
 * under `enough`, since those past convergence are rounding.
 */
function leastSquares(scalars: Float64Array, count: number, enough: number): Fit {
  const wanted = [scalars[RESIDUAL]];
  const columns: number[][] = [];
  const rotations: [number, number][] = [];
  for (let at = 0; at < count && Math.abs(wanted[at]) > enough; at++) {
    const column = range(at + 2).map((row) => scalars[entryOf(row, at)]);
    rotations.forEach(([cos, sin], row) => {
      [column[row], column[row + 1]] = [
        cos * column[row] + sin * column[row + 1],
        cos * column[row + 1] - sin * column[row],
      ];
    });
    const length = Math.hypot(column[at], column[at + 1]);
    if (!(length > 0)) break;
    const [cos, sin] = [column[at] / length, column[at + 1] / length];
    rotations.push([cos, sin]);
    column[at] = length;
    columns.push(column);
    [wanted[at], wanted[at + 1]] = [cos * wanted[at], -sin * wanted[at]];
  }
  const weights = new Float64Array(columns.length);
  for (let row = columns.length - 1; row >= 0; row--) {
    let rest = wanted[row];
    for (let column = row + 1; column < columns.length; column++) rest -= columns[column][row] * weights[column];
    weights[row] = rest / columns[row][row];
  }
  return { weights, residual: Math.abs(wanted[columns.length]) };
}

/** Restarted GMRES, preconditioned from the right, with modified Gram-Schmidt. */
export function gmres<Vector>({ space, apply, precondition, isCostly }: LinearSystem<Vector>): Method<Vector> {
  const basis = range(RESTART + 1).map(() => space.vector());
  const [w, z] = [space.vector(), space.vector()];
  const window = isCostly ? 1 : RESTART;

  function beginBasis(x: Vector, b: Vector): void {
    apply(w, x);
    space.update(w, MINUS, PLUS, b);
    space.norm(w, RESIDUAL);
    space.update(basis[0], NOTHING, [1, ONE, RESIDUAL], w);
  }

  function extendBasis(column: number): void {
    precondition(z, basis[column]);
    apply(w, z);
    for (let row = 0; row <= column; row++) {
      space.dot(w, basis[row], entryOf(row, column));
      space.update(w, PLUS, [-1, entryOf(row, column), ONE], basis[row]);
    }
    space.norm(w, entryOf(column + 1, column));
    space.update(basis[column + 1], NOTHING, [1, ONE, entryOf(column + 1, column)], w);
  }

  return async (x, b, demand) => {
    space.update(x, NOTHING, NOTHING, b);
    for (let iterations = 0, before = 1; ;) {
      beginBasis(x, b);
      let [fit, columns]: [Fit, number] = [{ weights: new Float64Array(), residual: Infinity }, 0];
      while (columns < RESTART && fit.residual > demand.tolerance) {
        for (const end = columns + window; columns < end; columns++) extendBasis(columns);
        fit = leastSquares(await space.readScalars(), columns, demand.tolerance);
        iterations += window;
        demand.onCheck?.(iterations, fit.residual);
      }
      const { weights, residual } = fit;
      space.writeScalars(FIRST_WEIGHT, weights);
      space.update(w, NOTHING, NOTHING, b);
      weights.forEach((_, at) => space.update(w, PLUS, [1, FIRST_WEIGHT + at, ONE], basis[at]));
      precondition(z, w);
      space.update(x, PLUS, PLUS, z);
      if (residual <= demand.tolerance || iterations >= demand.mostIterations || !(residual < STAGNANT * before))
        return { iterations };
      before = residual;
    }
  };
}
