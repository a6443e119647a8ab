/** The host's side of field.wgsl: points in blocks, one component after another. */
const BLOCK = 32;

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

export function wholeBlocks(points: number): number {
  return roundUp(points, BLOCK);
}

/** The bytes of a vector at each of so many points. */
export function fieldBytes(points: number): number {
  return 12 * wholeBlocks(points);
}

export function pointOfWord(word: number): number {
  return BLOCK * Math.floor(word / (3 * BLOCK)) + (word % BLOCK);
}

/** Where a word belongs in an array of x, y, z for each point. */
function plainIndex(word: number): number {
  return 3 * pointOfWord(word) + (Math.floor(word / BLOCK) % 3);
}

export function toDeviceField(plain: Float64Array, unit: number): Float32Array {
  return new Float32Array(plain.length).map((_, word) => plain[plainIndex(word)] / unit);
}

export function fromDeviceField(words: Float32Array, unit: number): Float64Array {
  const plain = new Float64Array(words.length);
  words.forEach((value, word) => (plain[plainIndex(word)] = value * unit));
  return plain;
}
