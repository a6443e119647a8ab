import { type Coefficient, CONSTANT_SLOTS, ONE, SCALAR_SLOTS, type Summing, type VectorSpace } from './space.ts';

export type CpuVector = Float32Array | Float64Array;

/** The plain vector kernels, against which the GPU's are tested. In single precision, sums are still in 64 bits. */
export class CpuSpace implements VectorSpace<CpuVector> {
  readonly arithmetic: 'single' | 'double';
  private readonly length: number;
  private readonly scalars: Float64Array = new Float64Array(SCALAR_SLOTS + CONSTANT_SLOTS).fill(1, ONE, ONE + 1);

  constructor(length: number, arithmetic: 'single' | 'double') {
    this.length = length;
    this.arithmetic = arithmetic;
  }

  vector(): CpuVector {
    return new (this.arithmetic === 'single' ? Float32Array : Float64Array)(this.length);
  }

  write(vector: CpuVector, values: Float64Array): void {
    vector.set(values);
  }

  read(vector: CpuVector): Promise<Float64Array> {
    return Promise.resolve(new Float64Array(vector));
  }

  update(y: CpuVector, a: Coefficient, b: Coefficient, x: CpuVector): void {
    const ofY = this.valueOf(a);
    const ofX = this.valueOf(b);
    // What a vector held before must not matter, even if it was NaN.
    if (a[0] === 0) y.fill(0);
    for (let at = 0; at < y.length; at++) y[at] = ofY * y[at] + ofX * x[at];
  }

  multiply(product: CpuVector, x: CpuVector, y: CpuVector): void {
    for (let at = 0; at < product.length; at++) product[at] = x[at] * y[at];
  }

  dot(x: CpuVector, y: CpuVector, slot: number, { adds, takesRoot }: Summing = {}): void {
    let sum = adds ? this.scalars[slot] : 0;
    for (let at = 0; at < x.length; at++) sum += x[at] * y[at];
    this.scalars[slot] = takesRoot ? Math.sqrt(sum) : sum;
  }

  norm(x: CpuVector, slot: number): void {
    this.dot(x, x, slot, { takesRoot: true });
  }

  writeScalars(firstSlot: number, values: Float64Array): void {
    this.scalars.set(values, firstSlot);
  }

  readScalars(): Promise<Float64Array> {
    // A turn of the event loop, in which a cancel can arrive.
    return new Promise((resolve) => setTimeout(resolve, 0, this.scalars.slice(0, SCALAR_SLOTS)));
  }

  dispose(): void {}

  private valueOf([sign, times, over]: Coefficient): number {
    return sign === 0 || this.scalars[over] === 0 ? 0 : (sign * this.scalars[times]) / this.scalars[over];
  }
}
