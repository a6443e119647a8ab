import { expect, test } from 'vitest';
import { variantsFor } from '../../../../core/solver/gpu/variant.ts';

const limits = (threads: number, bytes: number) => ({
  maxBufferSize: 2 ** 28,
  maxStorageBufferBindingSize: 2 ** 27,
  maxComputeInvocationsPerWorkgroup: threads,
  maxComputeWorkgroupSizeX: threads,
  maxComputeWorkgroupStorageSize: bytes,
});

test.each([
  ["WebGPU's defaults", 256, 16384, [4, 2]],
  ["Apple's GPUs", 1024, 32768, [8, 4]],
  ["NVIDIA's", 1024, 49152, [8, 4, 16]],
])('%s have variants that fit them at every degree', (_, threads, bytes, patches) => {
  expect(variantsFor(5, limits(threads, bytes)).map(({ name }) => name)).toEqual(
    patches.flatMap((elements) => [`patch${elements}-ahead`, `patch${elements}`]),
  );
  for (let size = 3; size <= 8; size++) {
    const variants = variantsFor(size, limits(threads, bytes));
    expect(variants.length).toBeGreaterThan(0);
    for (const variant of variants) {
      expect(variant.threads).toBeLessThanOrEqual(threads);
      expect(variant.threads).toBeGreaterThanOrEqual(variant.elements * size * size);
      expect(24 * variant.elements * size ** 3).toBeLessThanOrEqual(bytes);
    }
  }
});
