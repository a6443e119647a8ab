/** The host's side of field.wgsl: points in blocks, one component after another. */
const BLOCK = 32;

/** A fluid's field is its potential alone. */
export function componentsOf({ fluid }: { fluid: boolean }): number {
  return fluid ? 1 : 3;
}

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

export function wholeBlocks(points: number): number {
  return roundUp(points, BLOCK);
}

export function fieldBytes(points: number, components: number): number {
  return 4 * components * wholeBlocks(points);
}

export function pointOfWord(word: number, components: number): number {
  return BLOCK * Math.floor(word / (components * BLOCK)) + (word % BLOCK);
}

/** Where a word belongs in an array of x, y, z for each point. */
function plainIndex(word: number, components: number): number {
  return 3 * pointOfWord(word, components) + (Math.floor(word / BLOCK) % components);
}

export function toDeviceField(plain: Float64Array, components: number, unit: number): Float32Array {
  return new Float32Array((plain.length / 3) * components).map((_, word) => plain[plainIndex(word, components)] / unit);
}

export function fromDeviceField(words: Float32Array, components: number, unit: number): Float64Array {
  const plain = new Float64Array((words.length / components) * 3);
  words.forEach((value, word) => (plain[plainIndex(word, components)] = value * unit));
  return plain;
}
