import entries from '../../shaders/krylov/entries.wgsl?raw';
import onPoints from '../../shaders/krylov/on-points.wgsl?raw';
import type { SparseMatrix } from '../model/sparse-matrix.ts';
import { workgroupsFor } from '../solver/gpu/kernel-sources.ts';
import type { Algebra } from './algebra.ts';
import type { ElementForm } from './element-form.ts';
import { createStiffness } from './gpu-elements.ts';
import { GpuSpace, type GpuVector } from './gpu-space.ts';
import { compressedRows, createSparse, fastestFormat, type SparseFormat, timeFormats } from './gpu-sparse.ts';
import type { Operator } from './space.ts';

export class GpuAlgebra implements Algebra<GpuVector> {
  readonly space: GpuSpace;

  constructor(space: GpuSpace) {
    this.space = space;
  }

  get deviceBytes(): number {
    return this.space.pool.bytes;
  }

  async ofLength(length: number): Promise<GpuAlgebra> {
    const { space } = this;
    return new GpuAlgebra(await GpuSpace.create(space.backend, length, space.arithmetic, space));
  }

  async sparse(matrix: SparseMatrix, format?: SparseFormat): Promise<Operator<GpuVector>> {
    const { space } = this;
    const openSpace = (): Promise<GpuSpace> => GpuSpace.create(space.backend, space.length, space.arithmetic);
    const operator = await createSparse(
      space,
      matrix,
      format ?? fastestFormat(await timeFormats(openSpace, matrix)) ?? 'csr',
    );
    if (!operator) throw space.tooLarge('The matrix');
    return operator.apply;
  }

  async onPoints(matrix: SparseMatrix): Promise<Operator<GpuVector>> {
    const { space } = this;
    if (!space.fits(matrix.values.length)) throw space.tooLarge('The mesh');
    const kernel = await space.compile('on-points', { files: [entries, onPoints] });
    return space.operatorOf([
      { kernel, buffers: compressedRows(space, matrix), workgroups: workgroupsFor(space.length) },
    ]);
  }

  addStiffness(form: ElementForm): Promise<Operator<GpuVector>> {
    return createStiffness(this.space, form);
  }
}
