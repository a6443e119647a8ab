import corners from '../../shaders/krylov/corners.wgsl?raw';
import entries from '../../shaders/krylov/entries.wgsl?raw';
import onPoints from '../../shaders/krylov/on-points.wgsl?raw';
import { leadingBlock, type SparseMatrix } from '../model/sparse-matrix.ts';
import { workgroupsFor } from '../solver/gpu/kernel-sources.ts';
import type { Algebra, Transfer } from './algebra.ts';
import { type CornerMap, type ElementForm, NO_OWNER } from './element-form.ts';
import { createStiffness } from './gpu-elements.ts';
import { GpuSpace, type GpuVector } from './gpu-space.ts';
import { compressedRows, createSparse, fastestFormat, type SparseFormat, timeFormats } from './gpu-sparse.ts';
import type { Operator } from './space.ts';

/** Formats are timed on about so many of a matrix's entries. On all of a large one, that takes longer than the solve. */
const TIMED_ENTRIES = 2 ** 21;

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
    // What was fastest on a sample may not hold the whole.
    const operator = format
      ? await createSparse(space, matrix, format)
      : ((await createSparse(space, matrix, await this.formatFor(matrix))) ??
        (await createSparse(space, matrix, 'csr')));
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

  async onCorners({ points, owners, shapes }: CornerMap): Promise<Transfer<GpuVector>> {
    const { space } = this;
    const nodes = shapes.length / 8;
    const constants = { NODES: nodes, ELEMENTS: points.length / nodes, NO_OWNER };
    const buffers = {
      points: space.pool.upload(points),
      owners: space.pool.upload(owners),
      shapes: space.upload(shapes),
    };
    const operatorOf = async (entryPoint: string, threads: number): Promise<Operator<GpuVector>> => {
      const kernel = await space.compile('corners', { files: [corners], constants }, entryPoint);
      return space.operatorOf([{ kernel, buffers, workgroups: workgroupsFor(threads) }]);
    };
    const [prolong, gather] = await Promise.all([
      operatorOf('prolong', space.length),
      operatorOf('gather', 24 * constants.ELEMENTS),
    ]);
    return { prolong, gather };
  }

  addStiffness(form: ElementForm): Promise<Operator<GpuVector>> {
    return createStiffness(this.space, form);
  }

  private async formatFor(matrix: SparseMatrix): Promise<SparseFormat> {
    const { backend, arithmetic } = this.space;
    const sample = leadingBlock(matrix, TIMED_ENTRIES);
    return fastestFormat(await timeFormats(() => GpuSpace.create(backend, sample.size, arithmetic), sample)) ?? 'csr';
  }
}
