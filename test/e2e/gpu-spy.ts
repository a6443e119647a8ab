/** Counts dispatches by kernel, shader text and size. It closes over nothing, so that any process can be given it. */
export function spyOnGpu({ GPUDevice, GPUComputePassEncoder }: typeof globalThis) {
  const [counts, shaders]: Record<string, number>[] = [{}, {}];
  const { createShaderModule } = GPUDevice.prototype;
  const { setPipeline, dispatchWorkgroups } = GPUComputePassEncoder.prototype;
  let label = '';
  GPUDevice.prototype.createShaderModule = function (descriptor) {
    shaders[descriptor.code] = 1;
    return createShaderModule.call(this, descriptor);
  };
  GPUComputePassEncoder.prototype.setPipeline = function (pipeline) {
    label = pipeline.label;
    return setPipeline.call(this, pipeline);
  };
  GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...size) {
    // The search for growth follows each batch, and batches are sized by the clock.
    const key = `${label} ${size.join('x')}`;
    if (label !== 'extremes') counts[key] = (counts[key] ?? 0) + 1;
    return dispatchWorkgroups.apply(this, size);
  };
  return { counts, shaders };
}
