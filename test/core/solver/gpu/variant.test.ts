import { expect, test } from 'vitest';
import { variantsFor } from '../../../../core/solver/gpu/variant.ts';
import { POLICIES } from '../../../../core/solver/precision.ts';
import { deviceLimits } from '../../../support/device-limits.ts';

test.each([
  ["WebGPU's defaults", 256, 16384, [4, 2]],
  ["Apple's GPUs", 1024, 32768, [8, 4]],
  ["NVIDIA's", 1024, 49152, [8, 4, 16]],
])('%s have variants that fit them at every degree', (_, threads, bytes, patches) => {
  const device = { limits: deviceLimits(threads, bytes) };
  expect(variantsFor(5, device).map(({ name }) => name)).toEqual(
    patches.flatMap((elements) => [`patch${elements}-ahead`, `patch${elements}`]),
  );
  for (let size = 3; size <= 8; size++) {
    for (const policy of [POLICIES.single, POLICIES.mixed, POLICIES.half]) {
      const variants = variantsFor(size, device, policy);
      expect(variants.length).toBeGreaterThan(0);
      for (const variant of variants) {
        expect(variant.threads).toBeLessThanOrEqual(threads);
        expect(variant.threads).toBeGreaterThanOrEqual(variant.elements * size * size);
        expect((policy === POLICIES.half ? 12 : 24) * variant.elements * size ** 3).toBeLessThanOrEqual(bytes);
      }
    }
  }
});

test('shuffles and tensor cores are offered only where the device has them', () => {
  const plain = { limits: deviceLimits(1024, 49152) };
  const shuffling = (lanes: number) =>
    variantsFor(5, { ...plain, lanes }).filter(({ name }) => name.includes('subgroups'));
  expect(shuffling(4)).toEqual([]);
  // Six lines of five go to a subgroup, so 200 columns take seven.
  expect(shuffling(32)[0]).toMatchObject({ elements: 8, threads: 256 });
  expect(variantsFor(5, plain, POLICIES.tensor)).toEqual([]);
  expect(variantsFor(8, { ...plain, tile: 16 }, POLICIES.tensor).map(({ elements }) => elements)).toEqual([1, 1, 2, 2]);
});
