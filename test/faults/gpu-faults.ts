// Each closes over nothing, so that any process can be given it.

/** Destroys each of the first `losses` devices at its `after`th batch of commands from now. */
export function loseDevices({ GPUDevice }: typeof globalThis, losses: number, after: number) {
  const { createCommandEncoder } = GPUDevice.prototype;
  const counts = new Map<GPUDevice, number>();
  GPUDevice.prototype.createCommandEncoder = function (options) {
    counts.set(this, (counts.get(this) ?? 0) + 1);
    if (counts.get(this) === after && losses-- > 0) this.destroy();
    return createCommandEncoder.call(this, options);
  };
}

/** Makes every allocation report that there was no memory for it. */
export function exhaustMemory({ GPUDevice }: typeof globalThis) {
  const { pushErrorScope, popErrorScope } = GPUDevice.prototype;
  const scopes: string[] = [];
  GPUDevice.prototype.pushErrorScope = function (filter) {
    scopes.push(filter);
    return pushErrorScope.call(this, filter);
  };
  GPUDevice.prototype.popErrorScope = function () {
    const isMemory = scopes.pop() === 'out-of-memory';
    return popErrorScope.call(this).then((error) => (isMemory ? { message: 'No memory.' } : error));
  };
}
