/** `quasi-double` is a pair of 32-bit floats, with about 14 digits. */
export type Arithmetic = 'single' | 'quasi-double' | 'double';

/** `refined` solves in single precision, and corrects by residuals with more digits. It is the default on a GPU. */
export const SOLVE_PRECISIONS = ['single', 'refined', 'quasi-double', 'double'] as const;
export type SolvePrecision = (typeof SOLVE_PRECISIONS)[number];

export const ROUNDING: Readonly<Record<Arithmetic, number>> = {
  single: 2 ** -24,
  'quasi-double': 2 ** -46,
  double: 2 ** -53,
};

/** Scalars stay where the vectors are, in so many numbered slots. Slot 0 holds 1. */
export const SCALAR_SLOTS = 1280;
export const ONE = 0;
/** The slots after those are for `constants`. */
export const CONSTANT_SLOTS = 4096;

/** sign · times / over, for two slots. It is 0 where `over` is, so that a solve which has converged stands still. */
export type Coefficient = readonly [sign: -1 | 0 | 1, times: number, over: number];

export const NOTHING: Coefficient = [0, ONE, ONE];
export const PLUS: Coefficient = [1, ONE, ONE];
export const MINUS: Coefficient = [-1, ONE, ONE];

/** A dot product may go on from what its slot holds, and may end as a root. */
export interface Summing {
  readonly adds?: boolean;
  readonly takesRoot?: boolean;
}

/** Vectors of one length, and the kernels that the solvers are written in. Calls take effect in the order made. */
export interface VectorSpace<Vector> {
  readonly arithmetic: Arithmetic;
  /** Of zeros. It lasts as long as the space does. */
  vector(): Vector;
  write(vector: Vector, values: Float64Array): void;
  read(vector: Vector): Promise<Float64Array>;
  /** y = x, from a space of another arithmetic, without going through the host. Returns whether it could. */
  convert?<Other>(y: Vector, from: VectorSpace<Other>, x: Other): boolean;
  /** y = a y + b x, for two different vectors. */
  update(y: Vector, a: Coefficient, b: Coefficient, x: Vector): void;
  /** Entry by entry, into a third vector. */
  multiply(product: Vector, x: Vector, y: Vector): void;
  /** Only in a complex space, whose dot products are real parts. */
  timesI?(product: Vector, x: Vector): void;
  dot(x: Vector, y: Vector, slot: number, summing?: Summing): void;
  norm(x: Vector, slot: number): void;
  writeScalars(firstSlot: number, values: Float64Array): void;
  readScalars(): Promise<Float64Array>;
  dispose(): void;
}

const constantsUsed = new WeakMap<object, number>();

/** Coefficients that last as long as the space does. */
export function constants<Vector>(space: VectorSpace<Vector>, values: readonly number[]): Coefficient[] {
  const used = constantsUsed.get(space) ?? 0;
  if (used + values.length > CONSTANT_SLOTS) throw new RangeError('The space has no more room for constants.');
  constantsUsed.set(space, used + values.length);
  space.writeScalars(SCALAR_SLOTS + used, Float64Array.from(values));
  return values.map((_, at) => [1, SCALAR_SLOTS + used + at, ONE]);
}

export function vectorOf<Vector>(space: VectorSpace<Vector>, values: Float64Array): Vector {
  const vector = space.vector();
  space.write(vector, values);
  return vector;
}

/** y = x, between any two spaces of one length. */
export async function carry<To, From>(to: VectorSpace<To>, y: To, from: VectorSpace<From>, x: From): Promise<void> {
  if (Object.is(to, from)) to.update(y, NOTHING, PLUS, x as unknown as To);
  else if (!to.convert?.(y, from, x)) to.write(y, await from.read(x));
}

/** Writes its product with `x` into another vector. */
export type Operator<Vector> = (product: Vector, x: Vector) => void;

export interface LinearSystem<Vector> {
  readonly space: VectorSpace<Vector>;
  readonly apply: Operator<Vector>;
  /** About the inverse of `apply`. */
  readonly precondition: Operator<Vector>;
  /** Whether an iteration costs so much that waiting for the device after a few is cheaper than one too many. */
  readonly isCostly?: boolean;
}

/** What a Krylov method is asked for. `b` has a norm of 1. */
export interface Demand {
  readonly tolerance: number;
  readonly mostIterations: number;
  /** At each check, with the method's own idea of the residual. */
  onCheck?(iterations: number, residual: number): void;
}

export type Spectrum = readonly [least: number, largest: number];

export interface Effort {
  readonly iterations: number;
  /** The ends of the preconditioned operator's spectrum, from within; if the method can tell. */
  readonly spectrum?: Spectrum;
  /** Why the method cannot go on, as a sentence. */
  readonly breakdown?: string;
}

/** Sets x to about A⁻¹ b, starting from 0. */
export type Method<Vector> = (x: Vector, b: Vector, demand: Demand) => Promise<Effort>;

export function jacobi<Vector>(space: VectorSpace<Vector>, diagonal: Float64Array): Operator<Vector> {
  const inverses = new Float64Array(diagonal.length);
  for (let at = 0; at < diagonal.length; at++) inverses[at] = 1 / (diagonal[at] || 1);
  const inverse = vectorOf(space, inverses);
  return (product, x) => space.multiply(product, inverse, x);
}
