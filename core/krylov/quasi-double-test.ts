import type { GpuBackend } from '../solver/gpu/gpu-backend.ts';
import { roughVector } from '../solver/lanczos.ts';
import { CpuSpace } from './cpu-space.ts';
import { GpuSpace } from './gpu-space.ts';
import { MINUS, type VectorSpace } from './space.ts';

const LENGTH = 300;
/** Pairs that work are some thousands of times better than this, and pairs that a compiler has undone far worse. */
const TOLERANCE = 1e-10;

/** Puts every vector kernel to work, and gives a vector that depends on them all. */
export function exercise<Vector>(space: VectorSpace<Vector>, length: number): Promise<Float64Array> {
  const [x, y, product] = [space.vector(), space.vector(), space.vector()];
  const rough = roughVector(2 * length);
  space.write(x, rough.subarray(0, length));
  space.write(
    y,
    rough.subarray(length).map((value) => 1 + value),
  );
  space.multiply(product, x, y);
  space.dot(product, x, 1);
  space.norm(y, 2);
  space.update(product, MINUS, [1, 1, 2], y);
  return space.read(product).finally(() => space.dispose());
}

/** Whether the device's compiler leaves quasi-double arithmetic whole. One with fast mathematics need not. */
export async function hasQuasiDouble(backend: GpuBackend): Promise<boolean> {
  const found = await exercise(await GpuSpace.create(backend, LENGTH, 'quasi-double'), LENGTH);
  const wanted = await exercise(new CpuSpace(LENGTH, 'double'), LENGTH);
  return wanted.every((value, at) => Math.abs(found[at] - value) < TOLERANCE);
}
