import { range } from 'd3-array';
import { type Complex, conjugate, minus, over, plus, times } from '../model/complex.ts';
import { type LinearSystem, type Method, MINUS, NOTHING, ONE, PLUS } from './space.ts';

/** Iterations in a cycle. The host waits for the device once in each, unless they are costly. */
const RESTART = 30;
/** A cycle that leaves more of the residual than this has stagnated. */
const STAGNANT = 0.999;

const RESIDUAL = 1;
/** The first of the two slots of a complex number: a weight, or an entry of Hessenberg's matrix. */
const weightOf = (column: number): number => 2 + 2 * column;
const entryOf = (row: number, column: number): number => weightOf(RESTART) + column * (column + 3) + 2 * row;

interface Fit {
  readonly weights: readonly Complex[];
  readonly residual: number;
}

/** Givens's rotation of a pair. It takes the pair (cos, sin) to (1, 0). */
function rotated([a, b]: readonly Complex[], [cos, sin]: readonly Complex[]): Complex[] {
  return [plus(times(conjugate(cos), a), times(conjugate(sin), b)), minus(times(cos, b), times(sin, a))];
}

/**
 * The weights of the basis that leave the least residual. Columns are taken only until that is under `enough`, since
 * those past convergence are rounding.
 */
function leastSquares(numberAt: (slot: number) => Complex, first: number, count: number, enough: number): Fit {
  const wanted: Complex[] = [[first, 0]];
  const [columns, rotations]: Complex[][][] = [[], []];
  for (let at = 0; at < count && Math.hypot(...wanted[at]) > enough; at++) {
    const column = range(at + 2).map((row) => numberAt(entryOf(row, at)));
    rotations.forEach((rotation, row) => column.splice(row, 2, ...rotated(column.slice(row), rotation)));
    const length = Math.hypot(...column[at], ...column[at + 1]);
    if (!(length > 0)) break;
    rotations.push(column.slice(at).map((entry) => over(entry, [length, 0])));
    columns.push(column.with(at, [length, 0]));
    wanted.splice(at, 1, ...rotated([wanted[at], [0, 0]], rotations[at]));
  }
  const weights: Complex[] = [];
  for (let row = columns.length - 1; row >= 0; row--) {
    let rest = wanted[row];
    for (let column = row + 1; column < columns.length; column++)
      rest = minus(rest, times(columns[column][row], weights[column]));
    weights[row] = over(rest, columns[row][row]);
  }
  return { weights, residual: Math.hypot(...wanted[columns.length]) };
}

/**
 * Restarted GMRES with modified Gram-Schmidt, which is complex if the space is. It keeps what the preconditioner made of
 * each vector of the basis, so that one which is only nearly linear costs it no accuracy.
 */
export function gmres<Vector>({ space, apply, precondition, isCostly }: LinearSystem<Vector>): Method<Vector> {
  // These grow as they are needed, since a good preconditioner needs few.
  const [basis, moves]: Vector[][] = [[space.vector()], []];
  const [w, turned] = [space.vector(), space.vector()];
  const window = isCostly ? 1 : RESTART;

  /** A vector, and in a complex space i times it. */
  function directionsOf(vector: Vector): Vector[] {
    space.timesI?.(turned, vector);
    return space.timesI ? [vector, turned] : [vector];
  }

  function beginBasis(x: Vector, b: Vector): void {
    apply(w, x);
    space.update(w, MINUS, PLUS, b);
    space.norm(w, RESIDUAL);
    space.update(basis[0], NOTHING, [1, ONE, RESIDUAL], w);
  }

  function extendBasis(column: number): void {
    precondition((moves[column] ??= space.vector()), basis[column]);
    apply(w, moves[column]);
    for (let row = 0; row <= column; row++) {
      directionsOf(basis[row]).forEach((direction, part) => {
        space.dot(w, direction, entryOf(row, column) + part);
        space.update(w, PLUS, [-1, entryOf(row, column) + part, ONE], direction);
      });
    }
    space.norm(w, entryOf(column + 1, column));
    space.update((basis[column + 1] ??= space.vector()), NOTHING, [1, ONE, entryOf(column + 1, column)], w);
  }

  function addWeighted(x: Vector, weights: readonly Complex[]): void {
    space.writeScalars(weightOf(0), Float64Array.from(weights.flat()));
    weights.forEach((_, at) =>
      directionsOf(moves[at]).forEach((move, part) => space.update(x, PLUS, [1, weightOf(at) + part, ONE], move)),
    );
  }

  return async (x, b, demand) => {
    space.update(x, NOTHING, NOTHING, b);
    // The imaginary parts that no dot product writes must be 0.
    space.writeScalars(entryOf(0, 0), new Float64Array(entryOf(0, RESTART) - entryOf(0, 0)));
    for (let iterations = 0, before = 1; ;) {
      beginBasis(x, b);
      let [fit, columns]: [Fit, number] = [{ weights: [], residual: Infinity }, 0];
      while (columns < RESTART && fit.residual > demand.tolerance) {
        for (const end = columns + window; columns < end; columns++) extendBasis(columns);
        const scalars = await space.readScalars();
        fit = leastSquares((slot) => [scalars[slot], scalars[slot + 1]], scalars[RESIDUAL], columns, demand.tolerance);
        iterations += window;
        demand.onCheck?.(iterations, fit.residual);
      }
      const { weights, residual } = fit;
      addWeighted(x, weights);
      if (residual <= demand.tolerance || iterations >= demand.mostIterations || !(residual < STAGNANT * before))
        return { iterations };
      before = residual;
    }
  };
}
