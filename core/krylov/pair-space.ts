import { type Arithmetic, type Coefficient, MINUS, NOTHING, PLUS, type Summing, type VectorSpace } from './space.ts';

export type Pair<Vector> = readonly [real: Vector, imaginary: Vector];

/** Complex vectors, as a real space of twice the length: all the real parts, and then all the imaginary ones. */
export class PairSpace<Vector> implements VectorSpace<Pair<Vector>> {
  readonly arithmetic: Arithmetic;
  private readonly half: VectorSpace<Vector>;

  constructor(half: VectorSpace<Vector>) {
    this.half = half;
    this.arithmetic = half.arithmetic;
  }

  vector(): Pair<Vector> {
    return [this.half.vector(), this.half.vector()];
  }

  write([real, imaginary]: Pair<Vector>, values: Float64Array): void {
    this.half.write(real, values.subarray(0, values.length / 2));
    this.half.write(imaginary, values.subarray(values.length / 2));
  }

  async read(pair: Pair<Vector>): Promise<Float64Array> {
    const [real, imaginary] = await Promise.all(pair.map((part) => this.half.read(part)));
    const values = new Float64Array(2 * real.length);
    values.set(real);
    values.set(imaginary, real.length);
    return values;
  }

  convert<Other>(y: Pair<Vector>, from: VectorSpace<Other>, x: Other): boolean {
    return (
      from instanceof PairSpace && y.every((part, at) => this.half.convert?.(part, from.half, (x as Pair<unknown>)[at]))
    );
  }

  update(y: Pair<Vector>, a: Coefficient, b: Coefficient, x: Pair<Vector>): void {
    y.forEach((part, at) => this.half.update(part, a, b, x[at]));
  }

  multiply(product: Pair<Vector>, x: Pair<Vector>, y: Pair<Vector>): void {
    product.forEach((part, at) => this.half.multiply(part, x[at], y[at]));
  }

  timesI(product: Pair<Vector>, x: Pair<Vector>): void {
    this.half.update(product[0], NOTHING, MINUS, x[1]);
    this.half.update(product[1], NOTHING, PLUS, x[0]);
  }

  dot(x: Pair<Vector>, y: Pair<Vector>, slot: number, { adds, takesRoot }: Summing = {}): void {
    this.half.dot(x[0], y[0], slot, { adds });
    this.half.dot(x[1], y[1], slot, { adds: true, takesRoot });
  }

  norm(x: Pair<Vector>, slot: number): void {
    this.dot(x, x, slot, { takesRoot: true });
  }

  writeScalars(firstSlot: number, values: Float64Array): void {
    this.half.writeScalars(firstSlot, values);
  }

  readScalars(): Promise<Float64Array> {
    return this.half.readScalars();
  }

  dispose(): void {
    this.half.dispose();
  }
}
