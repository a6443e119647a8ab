/** Counts dispatches by kernel and size. It closes over nothing, so that any process can be given it. */
export function spyOnGpu({ GPUComputePassEncoder }: typeof globalThis) {
  const counts: Record<string, number> = {};
  const { setPipeline, dispatchWorkgroups } = GPUComputePassEncoder.prototype;
  let label = '';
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
  return counts;
}
