import { sum } from 'd3-array';
import type { SparseMatrix } from '../model/sparse-matrix.ts';
import { type Backend, BackendError } from '../solver/backend-types.ts';
import { GpuBackend } from '../solver/gpu/gpu-backend.ts';
import { CpuAlgebra } from './cpu-algebra.ts';
import type { CornerMap, ElementForm } from './element-form.ts';
import { GpuAlgebra } from './gpu-algebra.ts';
import { type GpuArithmetic, GpuSpace } from './gpu-space.ts';
import type { SparseFormat } from './gpu-sparse.ts';
import { hasQuasiDouble } from './quasi-double-test.ts';
import type { Operator, SolvePrecision, VectorSpace } from './space.ts';

/** An interpolation, and its transpose. */
export interface Transfer<Vector> {
  readonly prolong: Operator<Vector>;
  readonly gather: Operator<Vector>;
}

/** A space, and the operators that write into it, on one executor and in one arithmetic. */
export interface Algebra<Vector = unknown> {
  readonly space: VectorSpace<Vector>;
  /** Of this space and those made from it. None on the CPU. */
  readonly deviceBytes: number;
  /** For vectors of another length, which may meet these in an operator. It is disposed of with this one's space. */
  ofLength(length: number): Promise<Algebra<Vector>>;
  /** A square matrix. Without a format, a GPU times them all and takes the fastest. */
  sparse(matrix: SparseMatrix, format?: SparseFormat): Promise<Operator<Vector>>;
  /** A matrix of any width whose rows and columns are points, and which treats their three components alike. */
  onPoints(matrix: SparseMatrix): Promise<Operator<Vector>>;
  /** For this space's vectors at the points. */
  onCorners(map: CornerMap): Promise<Transfer<Vector>>;
  /** Unlike other operators, it adds its product to what the first vector holds. */
  addStiffness(form: ElementForm): Promise<Operator<Vector>>;
}

/** The solves are in `inner`, and the residuals in `outer`, which may be the same. */
export interface Algebras {
  readonly inner: Algebra;
  readonly outer: Algebra;
  deviceBytes(): number;
}

/** Lends `use` what a precision needs on a backend. On the CPU, 64-bit floats stand for quasi-double. */
export async function withAlgebras<Result>(
  backend: Backend,
  precision: SolvePrecision,
  length: number,
  use: (algebras: Algebras) => Promise<Result>,
): Promise<Result> {
  const gpu = backend instanceof GpuBackend ? backend : undefined;
  if (gpu && precision === 'double')
    throw new BackendError('WebGPU has no 64-bit floats. Use refined or quasi-double, or double on the CPU.');
  const hasPairs = gpu && precision !== 'single' && (await hasQuasiDouble(gpu));
  if (gpu && precision === 'quasi-double' && !hasPairs)
    throw new BackendError(`${backend.info.adapter} failed the self-test of quasi-double arithmetic. Use refined.`);
  const algebras: Algebra[] = [];
  const open = async (onGpu: GpuArithmetic | undefined, onCpu: 'single' | 'double'): Promise<void> => {
    const algebra =
      gpu && onGpu ? new GpuAlgebra(await GpuSpace.create(gpu, length, onGpu)) : new CpuAlgebra(length, onCpu);
    algebras.push(algebra as Algebra);
  };
  const held = {
    get bytes(): number {
      return sum(algebras, ({ deviceBytes }) => deviceBytes);
    },
    dispose: (): void => algebras.forEach(({ space }) => space.dispose()),
  };
  const work = async (): Promise<Result> => {
    if (precision === 'single' || precision === 'refined') await open('single', 'single');
    if (precision !== 'single') await open(hasPairs ? 'quasi-double' : undefined, 'double');
    const [inner, outer = inner] = algebras;
    return use({ inner, outer, deviceBytes: () => held.bytes });
  };
  try {
    // Buffers that the device had no room for read as zeros, which would pass for convergence.
    return await (gpu ? gpu.guarded(held, work) : work());
  } finally {
    held.dispose();
  }
}
