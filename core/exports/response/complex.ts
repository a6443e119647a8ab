/** A component's amplitude, and its phase in degrees, of values laid out [place][component][real, imaginary]. */
export function polarAt(values: ArrayLike<number>, place: number, component: number): [number, number] {
  const [real, imaginary] = [values[6 * place + 2 * component], values[6 * place + 2 * component + 1]];
  return [Math.hypot(real, imaginary), (Math.atan2(imaginary, real) * 180) / Math.PI];
}
