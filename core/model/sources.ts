import type { Model, Source, Subfault } from './schema.ts';
import type { Vec3 } from './vector.ts';

/** xx, yy, zz, xy, xz, yz in N·m, with x east, y north and z up. */
export type Tensor = readonly [number, number, number, number, number, number];
export type SourceStrength = { readonly tensor: Tensor } | { readonly force: Vec3 };
export type Mechanism = NonNullable<Source['mechanism']>;

export const SOURCE_KINDS = [
  'mechanism',
  'tensor',
  'force',
  'pressure',
  'inflation',
  'fault',
  'subfaults',
  'planeWave',
] as const;

/** The scalar moment in N·m, by the IASPEI standard. */
export function momentOfMagnitude(magnitude: number): number {
  return 10 ** (1.5 * magnitude + 9.1);
}

export function momentMagnitude(moment: number): number {
  return (Math.log10(moment) - 9.1) / 1.5;
}

/** √(ΣMᵢⱼ²/2), which for a double couple is its moment. */
export function scalarMoment([xx, yy, zz, xy, xz, yz]: Tensor): number {
  return Math.hypot(Math.hypot(xx, yy, zz) * Math.SQRT1_2, xy, xz, yz);
}

/** Cosine and sine, exact at right angles so that a vertical fault has true zeros in its tensor. */
function turn(degrees: number): [number, number] {
  const radians = (degrees * Math.PI) / 180;
  const [cosine, sine] = [Math.cos(radians), Math.sin(radians)];
  return degrees % 90 === 0 ? [Math.round(cosine), Math.round(sine)] : [cosine, sine];
}

/** Unit vectors in a fault's plane, and the normal that points into its hanging wall. */
export function faultAxes({
  strike,
  dip,
}: Pick<Mechanism, 'strike' | 'dip'>): Record<'alongStrike' | 'upDip' | 'normal', Vec3> {
  const [[cosStrike, sinStrike], [cosDip, sinDip]] = [strike, dip].map(turn);
  return {
    alongStrike: [sinStrike, cosStrike, 0],
    upDip: [-cosDip * cosStrike, cosDip * sinStrike, sinDip],
    normal: [sinDip * cosStrike, -sinDip * sinStrike, cosDip],
  };
}

/** size · (a bᵀ + b aᵀ) */
export function symmetricProduct(size: number, a: readonly number[], b: readonly number[]): Tensor {
  // Adding zero turns −0 into 0.
  const entry = (i: number, j: number): number => size * (a[i] * b[j] + a[j] * b[i]) + 0;
  return [entry(0, 0), entry(1, 1), entry(2, 2), entry(0, 1), entry(0, 2), entry(1, 2)];
}

/** The moment that is given as such or as a magnitude, if either is. */
export function statedMoment({ moment, magnitude }: Pick<Mechanism, 'moment' | 'magnitude'>): number | undefined {
  return moment ?? (magnitude === undefined ? undefined : momentOfMagnitude(magnitude));
}

/** The double couple M₀(n sᵀ + s nᵀ), where n points into the hanging wall and s is that wall's slip. */
export function tensorOfMechanism(mechanism: Mechanism): Tensor {
  const { alongStrike, upDip, normal } = faultAxes(mechanism);
  const [cosRake, sinRake] = turn(mechanism.rake);
  const slip = alongStrike.map((along, axis) => cosRake * along + sinRake * upDip[axis]);
  return symmetricProduct(statedMoment(mechanism) ?? 1, normal, slip);
}

/** The force or moment of a source at a point. Other kinds take theirs from the ground that they lie in. */
export function sourceStrength({ force, tensor, mechanism }: Source): SourceStrength | undefined {
  if (force) return { force: [force.x, force.y, force.z] };
  if (tensor) return { tensor: [tensor.xx, tensor.yy, tensor.zz, tensor.xy, tensor.xz, tensor.yz] };
  return mechanism && { tensor: tensorOfMechanism(mechanism) };
}

/** The subfaults of a list or of a file that has been read. */
export function listedSubfaults({ subfaults }: Source): readonly Subfault[] {
  return subfaults?.list ?? subfaults?.data ?? [];
}

/** A plane wave needs periodic sides, which are then the default. */
export function hasPlaneWave({ sources }: Pick<Model, 'sources'>): boolean {
  return sources.some(({ planeWave }) => planeWave);
}

export function sourceName({ sources }: Pick<Model, 'sources'>, index: number): string {
  return sources[index].name ?? `Source ${index + 1}`;
}
