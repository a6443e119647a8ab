import type { Source } from './schema.ts';
import type { Vec3 } from './vector.ts';

/** xx, yy, zz, xy, xz, yz in N·m, with x east, y north and z up. */
export type Tensor = readonly [number, number, number, number, number, number];
export type SourceStrength = { readonly tensor: Tensor } | { readonly force: Vec3 };
export type Mechanism = NonNullable<Source['mechanism']>;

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

/** The double couple M₀(n sᵀ + s nᵀ), where n points into the hanging wall and s is that wall's slip. */
export function tensorOfMechanism({ strike, dip, rake, moment, magnitude }: Mechanism): Tensor {
  const size = moment ?? (magnitude === undefined ? 1 : momentOfMagnitude(magnitude));
  const [[cosStrike, sinStrike], [cosDip, sinDip], [cosRake, sinRake]] = [strike, dip, rake].map(turn);
  const alongStrike = [sinStrike, cosStrike, 0];
  const upDip = [-cosDip * cosStrike, cosDip * sinStrike, sinDip];
  const normal = [sinDip * cosStrike, -sinDip * sinStrike, cosDip];
  const slip = alongStrike.map((along, axis) => cosRake * along + sinRake * upDip[axis]);
  // Adding zero turns −0 into 0.
  const entry = (i: number, j: number): number => size * (normal[i] * slip[j] + normal[j] * slip[i]) + 0;
  return [entry(0, 0), entry(1, 1), entry(2, 2), entry(0, 1), entry(0, 2), entry(1, 2)];
}

export function sourceStrength({ force, tensor, mechanism }: Source): SourceStrength {
  if (force) return { force: [force.x, force.y, force.z] };
  if (tensor) return { tensor: [tensor.xx, tensor.yy, tensor.zz, tensor.xy, tensor.xz, tensor.yz] };
  if (mechanism) return { tensor: tensorOfMechanism(mechanism) };
  throw new TypeError('The source has no mechanism, tensor or force.');
}
