import { largestMagnitude } from '../model/largest-magnitude.ts';
import { figure } from '../model/wording.ts';
import { carry, type LinearSystem, type Method, MINUS, NOTHING, ONE, PLUS, ROUNDING } from './space.ts';

export interface SolveOptions {
  /** For |b − A x| / |b|. */
  readonly tolerance: number;
  readonly mostIterations?: number;
  /** The residual is the inner method's own estimate, but for the last of each correction. */
  onProgress?(iterations: number, residual: number): void;
}

export interface Solution {
  /** The best that was found. */
  readonly x: Float64Array;
  /** |b − A x| / |b|, worked out afresh in the outer system's arithmetic. */
  readonly residual: number;
  readonly iterations: number;
  readonly corrections: number;
  readonly condition?: number;
  /** Present if the tolerance was not reached: why not, and what was. */
  readonly stalled?: string;
}

const MOST_ITERATIONS = 50_000;
/** Before anything is known of the condition, a first solve is asked for about half of its arithmetic's digits. */
const FIRST_CONDITION = 1e3;
/** A correction that gains less than this is not worth its restart. */
const LOOSEST = 0.05;
/** Refinement ends after so many corrections running that fail to halve the residual. */
const PATIENCE = 2;
const [NORM, FACTOR] = [1, 2];

function lengthOf(values: Float64Array): number {
  const largest = largestMagnitude(values);
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += (values[at] / largest) ** 2;
  return largest && largest * Math.sqrt(sum);
}

/** In place, since there may be tens of millions. */
function scaled(values: Float64Array, factor: number): Float64Array {
  for (let at = 0; at < values.length; at++) values[at] *= factor;
  return values;
}

/**
 * Solves A x = b by corrections: the residual is taken in `outer`, and `method` solves for it in `inner`, which may have
 * fewer digits. With one system for both, this is a plain solve whose claim to have converged is checked.
 */
export async function solve<Outer, Inner>(
  outer: Omit<LinearSystem<Outer>, 'precondition'>,
  inner: LinearSystem<Inner>,
  methodFor: (system: LinearSystem<Inner>) => Method<Inner>,
  b: Float64Array,
  options: SolveOptions,
): Promise<Solution> {
  const { tolerance, mostIterations = MOST_ITERATIONS } = options;
  const scale = lengthOf(b);
  if (scale === 0) return { x: new Float64Array(b.length), residual: 0, iterations: 0, corrections: 0 };
  const [{ space }, method, rounding] = [outer, methodFor(inner), ROUNDING[inner.space.arithmetic]];
  const [wanted, x, best, r] = [space.vector(), space.vector(), space.vector(), space.vector()];
  const [innerB, innerX] = [inner.space.vector(), inner.space.vector()];
  // Everything is scaled to a norm of 1, which keeps squares within the range of 32-bit floats.
  const direction = space.vector();
  space.write(wanted, scaled(b.slice(), 1 / scale));
  space.update(direction, NOTHING, PLUS, wanted);
  let [residual, least, iterations, corrections, failures, reachable] = [1, 1, 0, 0, 0, FIRST_CONDITION * rounding];
  let condition: number | undefined;
  let cause: string | undefined;

  while (least > tolerance && cause === undefined) {
    const asked = Math.min(LOOSEST, Math.max(reachable, (0.3 * tolerance) / residual));
    await carry(inner.space, innerB, space, direction);
    const effort = await method(innerX, innerB, {
      tolerance: asked,
      mostIterations: mostIterations - iterations,
      onCheck: (done, own) => options.onProgress?.(iterations + done, own * residual),
    });
    await carry(space, r, inner.space, innerX);
    space.writeScalars(FACTOR, Float64Array.of(residual));
    space.update(x, PLUS, [1, FACTOR, ONE], r);
    outer.apply(r, x);
    space.update(r, MINUS, PLUS, wanted);
    space.norm(r, NORM);
    space.update(direction, NOTHING, [1, ONE, NORM], r);
    const scalars = await space.readScalars();
    const gain = scalars[NORM] / residual;
    residual = scalars[NORM];
    iterations += effort.iterations;
    corrections++;
    options.onProgress?.(iterations, residual);

    if (effort.spectrum) condition = Math.max(condition ?? 0, effort.spectrum[1] / effort.spectrum[0]);
    // Rounding lets an inner solve get no further than about ε κ, or than the last one did if it fell well short.
    reachable = Math.max(rounding * (condition ?? FIRST_CONDITION), gain > 10 * asked ? gain / 2 : 0, 16 * rounding);
    failures = residual < least / 2 ? 0 : failures + 1;
    if (residual < least) {
      least = residual;
      space.update(best, NOTHING, PLUS, x);
    }
    if (iterations >= mostIterations) cause = `It had taken ${figure(iterations)} iterations.`;
    else if (failures === PATIENCE || !Number.isFinite(residual)) cause = whyStalled(outer, inner, least, condition);
    cause = effort.breakdown ?? cause;
  }
  const stalled = least > tolerance && `The solve stalled at a residual of ${least.toExponential(1)}. ${cause}`;
  const found = scaled(await space.read(best), scale);
  return { x: found, residual: least, iterations, corrections, condition, ...(stalled && { stalled }) };
}

type Named = { readonly space: { readonly arithmetic: keyof typeof ROUNDING } };

function whyStalled(
  { space: outer }: Named,
  { space: inner }: Named,
  residual: number,
  condition: number | undefined,
): string {
  if (condition && condition * ROUNDING[inner.arithmetic] > 0.1)
    return `The condition number is ${condition.toExponential(0)} or more, which is too large for solves in ${inner.arithmetic} precision.`;
  const isAtRounding = residual < 100 * ROUNDING[outer.arithmetic] * (condition ?? FIRST_CONDITION);
  return isAtRounding
    ? `That is as far as ${outer.arithmetic} precision goes.`
    : 'The iterations make no more headway.';
}
