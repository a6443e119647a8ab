/** WebGPU's default limits on buffers, with a workgroup of so many threads and bytes. */
export const deviceLimits = (threads: number, bytes: number) => ({
  maxBufferSize: 2 ** 28,
  maxStorageBufferBindingSize: 2 ** 27,
  maxComputeInvocationsPerWorkgroup: threads,
  maxComputeWorkgroupSizeX: threads,
  maxComputeWorkgroupStorageSize: bytes,
});
