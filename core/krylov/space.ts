/** `quasi-double` is a pair of 32-bit floats, with about 14 digits. */
export type Arithmetic = 'single' | 'quasi-double' | 'double';

export const ROUNDING: Readonly<Record<Arithmetic, number>> = {
  single: 2 ** -24,
  'quasi-double': 2 ** -46,
  double: 2 ** -53,
};

/** Scalars stay where the vectors are, in so many numbered slots. Slot 0 holds 1. */
export const SCALAR_SLOTS = 1024;
export const ONE = 0;

/** sign · times / over, for two slots. It is 0 where `over` is, so that a solve which has converged stands still. */
export type Coefficient = readonly [sign: -1 | 0 | 1, times: number, over: number];

export const NOTHING: Coefficient = [0, ONE, ONE];
export const PLUS: Coefficient = [1, ONE, ONE];
export const MINUS: Coefficient = [-1, ONE, ONE];

/** Vectors of one length, and the kernels that the solvers are written in. Calls take effect in the order made. */
export interface VectorSpace<Vector> {
  readonly arithmetic: Arithmetic;
  /** Of zeros. It lasts as long as the space does. */
  vector(): Vector;
  write(vector: Vector, values: Float64Array): void;
  read(vector: Vector): Promise<Float64Array>;
  /** y = a y + b x, for two different vectors. */
  update(y: Vector, a: Coefficient, b: Coefficient, x: Vector): void;
  /** Entry by entry, into a third vector. */
  multiply(product: Vector, x: Vector, y: Vector): void;
  dot(x: Vector, y: Vector, slot: number): void;
  norm(x: Vector, slot: number): void;
  writeScalars(firstSlot: number, values: Float64Array): void;
  readScalars(): Promise<Float64Array>;
  dispose(): void;
}

/** Writes its product with `x` into another vector. */
export type Operator<Vector> = (product: Vector, x: Vector) => void;

export interface LinearSystem<Vector> {
  readonly space: VectorSpace<Vector>;
  readonly apply: Operator<Vector>;
  /** About the inverse of `apply`. */
  readonly precondition: Operator<Vector>;
}

/** What a Krylov method is asked for. `b` has a norm of 1. */
export interface Demand {
  readonly tolerance: number;
  readonly mostIterations: number;
  /** At each check, with the method's own idea of the residual. */
  onCheck?(iterations: number, residual: number): void;
}

export interface Effort {
  readonly iterations: number;
  /** Of the preconditioned operator, from below; if the method can tell. */
  readonly condition?: number;
  /** Why the method cannot go on, as a sentence. */
  readonly breakdown?: string;
}

/** Sets x to about A⁻¹ b, starting from 0. */
export type Method<Vector> = (x: Vector, b: Vector, demand: Demand) => Promise<Effort>;

export function jacobi<Vector>(space: VectorSpace<Vector>, diagonal: Float64Array): Operator<Vector> {
  const inverse = space.vector();
  space.write(
    inverse,
    diagonal.map((entry) => 1 / (entry || 1)),
  );
  return (product, x) => space.multiply(product, inverse, x);
}
