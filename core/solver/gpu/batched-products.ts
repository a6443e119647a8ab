import batched from '../../../shaders/contractions/batched.wgsl?raw';
import tiles from '../../../shaders/contractions/tiles.wgsl?raw';
import elastic from '../../../shaders/media/elastic.wgsl?raw';
import strain from '../../../shaders/media/strain.wgsl?raw';
import type { Basis } from '../../mesh/basis.ts';
import type { BufferPool } from './buffers.ts';
import { basisPiece, kernelOf, workgroupsFor } from './kernel-sources.ts';
import type { Dispatch, KernelCache } from './kernel.ts';
import { elementEntries, entryInTiles, splitHalf, tileOperators } from './tile-operators.ts';

/** Enough for a subgroup's products to outweigh its loading of the operators. */
const GROUP_TILES = 32;

export interface BatchedProducts {
  readonly dispatch: Dispatch;
  readonly forces: GPUBuffer;
}

/** The passes of batched.wgsl for so many copies of one element, whose `field` is x, y and z of each node. */
export async function createBatchedProducts(
  pool: BufferPool,
  kernels: KernelCache,
  { basis, tile, elements }: { readonly basis: Basis; readonly tile: number; readonly elements: number },
  field: ArrayLike<number>,
): Promise<BatchedProducts> {
  const { size } = basis;
  const each = elementEntries(size, tile);
  const halves = new Uint16Array(elements * each);
  for (let at = 0; at < field.length; at++)
    halves[entryInTiles(size, tile, at % 3, Math.floor(at / 3))] = splitHalf(field[at])[0];
  for (let filled = each; filled < halves.length; filled *= 2) halves.copyWithin(filled, 0, filled);
  const buffers = {
    displacements: pool.upload(halves),
    slopes: pool.zeros(8 * halves.length),
    fluxes: pool.zeros(4 * halves.length),
    forces: pool.zeros(4 * halves.length),
    tile_operators: pool.upload(tileOperators(basis, tile)),
  };
  const constants = { COMPONENTS: 3, TILE: tile, ELEMENTS: elements, GROUP_TILES };
  const source = kernelOf('batched products', [
    basisPiece(basis),
    { files: [strain, elastic, tiles, batched], constants },
  ]);
  const teams = Math.ceil(halves.length / tile ** 2 / GROUP_TILES);
  const passes = await Promise.all(
    Object.entries({ forward: teams, pointwise: workgroupsFor(elements * size ** 2), backward: teams }).map(
      async ([entryPoint, workgroups]) => (await kernels.get({ ...source, entryPoint })).bind(buffers, workgroups),
    ),
  );
  return { dispatch: (pass) => passes.forEach((dispatch) => dispatch(pass)), forces: buffers.forces };
}
