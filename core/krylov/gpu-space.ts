import convert from '../../shaders/krylov/convert.wgsl?raw';
import dot from '../../shaders/krylov/dot.wgsl?raw';
import multiply from '../../shaders/krylov/multiply.wgsl?raw';
import realPair from '../../shaders/krylov/real-pair.wgsl?raw';
import realSingle from '../../shaders/krylov/real-single.wgsl?raw';
import task from '../../shaders/krylov/task.wgsl?raw';
import teamSum from '../../shaders/krylov/team-sum.wgsl?raw';
import update from '../../shaders/krylov/update.wgsl?raw';
import { figure } from '../model/wording.ts';
import { BackendError } from '../solver/backend-types.ts';
import { BufferPool } from '../solver/gpu/buffers.ts';
import type { GpuBackend } from '../solver/gpu/gpu-backend.ts';
import { kernelOf, type Piece, workgroupsFor } from '../solver/gpu/kernel-sources.ts';
import { type Dispatch, encodePass, type Kernel } from '../solver/gpu/kernel.ts';
import {
  type Coefficient,
  CONSTANT_SLOTS,
  ONE,
  type Operator,
  SCALAR_SLOTS,
  type Summing,
  type VectorSpace,
} from './space.ts';

export type GpuArithmetic = 'single' | 'quasi-double';

export interface GpuVector {
  readonly number: number;
  readonly buffer: GPUBuffer;
}

/** One dispatch of an operator, whose kernel also takes `product` and `x`. */
export interface Pass {
  readonly kernel: Kernel;
  readonly buffers: Readonly<Record<string, GPUBuffer>>;
  readonly workgroups: number;
  readonly words?: readonly number[];
}

/** Enough workgroups to fill any card. */
const MOST_SUMS = 1024;
/** A submit is kept short, since Windows resets a GPU that is busy for long. */
const MOST_PENDING = 256;

/** Numbers go to the device through this, a piece at a time, since fresh memory is slow to fill. */
const ENCODED = new Float32Array(2 ** 19);

function encodePairs(values: Float64Array, pairs: Float32Array): void {
  for (let at = 0; at < values.length; at++) {
    pairs[2 * at] = values[at];
    pairs[2 * at + 1] = values[at] - pairs[2 * at];
  }
}

type VectorKernels = Record<'update' | 'multiply' | 'convert' | 'begin' | 'finish', Kernel>;

/** What spaces share whose vectors meet in one operator. */
interface Family {
  readonly pool: BufferPool;
  readonly pending: Dispatch[];
}

/** Numbers the vectors of all spaces, since a dispatch may join two of them. */
let vectorsMade = 0;

/** The vector kernels on WebGPU. Dispatches gather until something is read or written. */
export class GpuSpace implements VectorSpace<GpuVector> {
  readonly arithmetic: GpuArithmetic;
  readonly length: number;
  readonly numberBytes: number;
  readonly pool: BufferPool;
  readonly backend: GpuBackend;
  private readonly sumCount: number;
  private readonly common: Readonly<Record<'scalars' | 'sums', GPUBuffer>>;
  /** A solver makes the same few calls over and over, so each is bound once. */
  private readonly bound: Map<string, Dispatch> = new Map();
  private readonly family: Family;
  private kernels!: VectorKernels;
  private operators: number = 0;

  private constructor(backend: GpuBackend, length: number, arithmetic: GpuArithmetic, relative?: GpuSpace) {
    this.backend = backend;
    this.length = length;
    this.arithmetic = arithmetic;
    this.numberBytes = arithmetic === 'single' ? 4 : 8;
    this.family = relative?.family ?? { pool: new BufferPool(backend.device), pending: [] };
    this.pool = this.family.pool;
    this.sumCount = Math.min(MOST_SUMS, workgroupsFor(length));
    this.common = {
      scalars: this.pool.zeros(this.numberBytes * (SCALAR_SLOTS + CONSTANT_SLOTS)),
      sums: this.pool.zeros(this.numberBytes * this.sumCount),
    };
    this.writeScalars(ONE, Float64Array.of(1));
  }

  /** With a `relative`, the calls of both take effect in the order made, and both are disposed of together. */
  static async create(
    backend: GpuBackend,
    length: number,
    arithmetic: GpuArithmetic,
    relative?: GpuSpace,
  ): Promise<GpuSpace> {
    const space = new GpuSpace(backend, length, arithmetic, relative);
    if (!space.fits(length)) throw space.tooLarge(`A vector of ${figure(length)} numbers`);
    const dotPiece = { files: [teamSum, dot], constants: { SUMS: space.sumCount } };
    const [updating, multiplying, converting, begin, finish] = await Promise.all([
      space.compile('update', { files: [update] }),
      space.compile('multiply', { files: [multiply] }),
      space.compile('convert', { files: [convert], constants: { WORDS: arithmetic === 'single' ? 2 : 1 } }),
      space.compile('dot', dotPiece, 'begin'),
      space.compile('dot', dotPiece, 'finish'),
    ]);
    space.kernels = { update: updating, multiply: multiplying, convert: converting, begin, finish };
    return space;
  }

  /** Whether one buffer holds so many numbers. */
  fits(count: number): boolean {
    const { maxBufferSize, maxStorageBufferBindingSize } = this.backend.device.limits;
    return count * this.numberBytes <= Math.min(maxBufferSize, maxStorageBufferBindingSize);
  }

  tooLarge(what: string): BackendError {
    const { adapter } = this.backend.info;
    return new BackendError(`${what} is too large for the buffers of ${adapter} in ${this.arithmetic} precision.`);
  }

  /** A kernel in this space's arithmetic, which knows the vectors' LENGTH. */
  compile(name: string, piece: Piece, entryPoint?: string): Promise<Kernel> {
    const numbers = {
      files: [task, this.arithmetic === 'single' ? realSingle : realPair],
      constants: { LENGTH: this.length },
    };
    return this.backend.kernels.get({ ...kernelOf(name, [numbers, piece]), entryPoint });
  }

  operatorOf(passes: readonly Pass[]): Operator<GpuVector> {
    const operator = this.operators++;
    return (product, x) =>
      passes.forEach(({ kernel, buffers, workgroups, words }, at) => {
        const key = `operator ${operator} ${at} ${product.number} ${x.number}`;
        this.enqueue(key, kernel, { ...buffers, product: product.buffer, x: x.buffer }, workgroups, words);
      });
  }

  /** A buffer of these numbers, in this space's arithmetic. */
  upload(values: Float64Array): GPUBuffer {
    const buffer = this.pool.zeros(this.numberBytes * values.length);
    this.writeNumbers(buffer, values);
    return buffer;
  }

  /** From number `first` of the buffer on. Dispatches that are pending will see them. */
  writeNumbers(buffer: GPUBuffer, values: Float64Array, first: number = 0): void {
    const words = this.numberBytes / 4;
    for (let at = 0; at < values.length; at += ENCODED.length / words) {
      const piece = values.subarray(at, at + ENCODED.length / words);
      if (this.arithmetic === 'single') ENCODED.set(piece);
      else encodePairs(piece, ENCODED);
      this.pool.write(buffer, ENCODED.subarray(0, words * piece.length), this.numberBytes * (first + at));
    }
  }

  vector(): GpuVector {
    return { number: vectorsMade++, buffer: this.pool.zeros(this.numberBytes * this.length) };
  }

  write({ buffer }: GpuVector, values: Float64Array): void {
    this.flush();
    this.writeNumbers(buffer, values);
  }

  convert<Other>(y: GpuVector, from: VectorSpace<Other>, x: Other): boolean {
    if (!(from instanceof GpuSpace) || from.arithmetic === this.arithmetic) return false;
    const { number, buffer } = x as GpuVector;
    from.flush();
    this.enqueue(
      `convert ${y.number} ${number}`,
      this.kernels.convert,
      { y: y.buffer, x: buffer },
      workgroupsFor(this.length),
    );
    this.flush();
    return true;
  }

  read({ buffer }: GpuVector): Promise<Float64Array> {
    return this.readNumbers(buffer, this.length);
  }

  update(y: GpuVector, a: Coefficient, b: Coefficient, x: GpuVector): void {
    const words = [...a, ...b];
    const key = `update ${y.number} ${x.number} ${words.join()}`;
    this.enqueue(key, this.kernels.update, { y: y.buffer, x: x.buffer }, workgroupsFor(this.length), words);
  }

  multiply(product: GpuVector, x: GpuVector, y: GpuVector): void {
    const buffers = { product: product.buffer, x: x.buffer, y: y.buffer };
    this.enqueue(
      `multiply ${product.number} ${x.number} ${y.number}`,
      this.kernels.multiply,
      buffers,
      workgroupsFor(this.length),
    );
  }

  dot(x: GpuVector, y: GpuVector, slot: number, { adds = false, takesRoot = false }: Summing = {}): void {
    const buffers = { x: x.buffer, y: y.buffer };
    this.enqueue(`begin ${x.number} ${y.number}`, this.kernels.begin, buffers, this.sumCount);
    const words = [slot, Number(takesRoot), Number(adds)];
    this.enqueue(`finish ${words.join()}`, this.kernels.finish, buffers, 1, words);
  }

  norm(x: GpuVector, slot: number): void {
    this.dot(x, x, slot, { takesRoot: true });
  }

  writeScalars(firstSlot: number, values: Float64Array): void {
    this.flush();
    this.writeNumbers(this.common.scalars, values, firstSlot);
  }

  readScalars(): Promise<Float64Array> {
    return this.readNumbers(this.common.scalars, SCALAR_SLOTS);
  }

  dispose(): void {
    this.pool.dispose();
  }

  /** `key` must tell this dispatch from all others. `words` are those of task.wgsl, less its zero. */
  private enqueue(
    key: string,
    kernel: Kernel,
    buffers: Readonly<Record<string, GPUBuffer>>,
    workgroups: number,
    words: readonly number[] = [],
  ): void {
    let dispatch = this.bound.get(key);
    if (!dispatch) {
      const padded = Object.assign(new Array<number>(8).fill(0), words.toSpliced(3, 0, 0));
      this.bound.set(
        key,
        (dispatch = kernel.bind({ ...this.common, ...buffers, task: this.pool.uniform(padded) }, workgroups)),
      );
    }
    if (this.family.pending.push(dispatch) === MOST_PENDING) this.flush();
  }

  private flush(): void {
    const { device } = this.pool;
    if (this.family.pending.length > 0)
      device.queue.submit([encodePass(device, this.family.pending.splice(0)).finish()]);
  }

  private async readNumbers(buffer: GPUBuffer, count: number): Promise<Float64Array> {
    const span = { buffer, offset: 0, size: this.numberBytes * count };
    const [bytes] = await this.pool.submitAndRead(encodePass(this.pool.device, this.family.pending.splice(0)), [span]);
    const words = new Float32Array(bytes);
    if (this.arithmetic === 'single') return new Float64Array(words);
    const numbers = new Float64Array(count);
    for (let at = 0; at < count; at++) numbers[at] = words[2 * at] + words[2 * at + 1];
    return numbers;
  }
}
