/** A fluid's field is its potential alone. */
export function componentsOf({ fluid }: { fluid: boolean }): number {
  return fluid ? 1 : 3;
}

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}
