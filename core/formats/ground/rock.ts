/** Brocher's (2005) regressions for crustal rock, in km/s and g/cm³, from the lowest power up. */
const VP_OF_VS = [0.9409, 2.0947, -0.8206, 0.2683, -0.0251];
const VS_OF_VP = [0.7858, -1.2344, 0.7949, -0.1238, 0.0064];
const RHO_OF_VP = [0, 1.6612, -0.4721, 0.0671, -0.0043, 0.000106];

/** Past the range that it was fitted to, a regression keeps the ratio that it ends with. */
function regression(
  coefficients: readonly number[],
  speed: number,
  [least, most]: readonly number[],
  keepsRatio: boolean,
): number {
  const within = Math.min(Math.max(speed / 1000, least), most);
  const value = 1000 * coefficients.reduceRight((sum, coefficient) => sum * within + coefficient);
  return keepsRatio && within > 0 ? (value * speed) / 1000 / within : value;
}

export const vpOfVs = (vs: number): number => regression(VP_OF_VS, vs, [0, 4.5], true);
export const vsOfVp = (vp: number): number => regression(VS_OF_VP, vp, [1.5, 8], true);
export const rhoOfVp = (vp: number): number => regression(RHO_OF_VP, vp, [1.5, 8.5], false);

export function estimateNote(missing: string): string {
  return `The file has no ${missing}, which Brocher’s (2005) relations for crustal rock supply.`;
}

const SPEEDS = [
  [/^k(?:m|ilomet(?:er|re)s?)(?:ps|pers|s)/, 1000],
  [/^m(?:et(?:er|re)s?)?(?:ps|pers|s)/, 1],
] as const;
const DENSITIES = [
  [/^(?:g(?:r|rams?)?(?:per)?c[mc]|tm)/, 1000],
  [/^k(?:g|ilograms?)/, 1],
] as const;
const LENGTHS = [
  [/^k(?:m|ilomet(?:er|re)s?)$/, 1000],
  [/^m(?:et(?:er|re)s?)?$/, 1],
  [/^f(?:ee|oo)?t$/, 0.3048],
] as const;
const UNITS = { speed: SPEEDS, density: DENSITIES, length: LENGTHS };

export type Dimension = keyof typeof UNITS;

/** What turns a unit, however it is spelt, into SI. Undefined if it is not one of that dimension. */
export function scaleOfUnit(unit: string, dimension: Dimension): number | undefined {
  const letters = unit.toLowerCase().replace(/[^a-z]/g, '');
  return (UNITS[dimension] as readonly (readonly [RegExp, number])[]).find(([pattern]) => pattern.test(letters))?.[1];
}

/** No ground has a P speed or a density this small in SI units, and all has in km/s and g/cm³. */
export const LEAST_IN_SI = 25;
