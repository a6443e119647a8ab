import type { Vec3 } from '../../../core/model/vector.ts';

export const CRUST = { vp: 6000, vs: 3300, rho: 2700 };
export const MU = CRUST.rho * CRUST.vs ** 2;
/** μ / (λ + μ) */
const SHEAR_SHARE = CRUST.vs ** 2 / (CRUST.vp ** 2 - CRUST.vs ** 2);
const POISSON = (1 - SHEAR_SHARE) / 2;

interface Orientation {
  strike: number;
  dip: number;
  rake: number;
}

const turn = (degrees: number) => [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];

/** The surface's displacement for a cubic metre of slip × area at a depth under the origin: Okada (1985), eqs. 8 to 12. */
export function okadaPoint({ strike, dip, rake }: Orientation, d: number, east: number, north: number): Vec3 {
  const a = SHEAR_SHARE;
  const [[cosStrike, sinStrike], [cos, sin], [alongShare, upShare]] = [strike, dip, rake].map(turn);
  const [x, y] = [east * sinStrike + north * cosStrike, north * sinStrike - east * cosStrike];
  const [p, q, r] = [y * cos + d * sin, y * sin - d * cos, Math.hypot(x, y, d)];
  const [cubic, square] = [(3 * r + d) / (r * (r + d)) ** 3, (2 * r + d) / (r ** 3 * (r + d) ** 2)];
  const i1 = a * y * (1 / (r * (r + d) ** 2) - x * x * cubic);
  const i2 = a * x * (1 / (r * (r + d) ** 2) - y * y * cubic);
  const [i3, i4, i5] = [(a * x) / r ** 3 - i2, -a * x * y * square, a * (1 / (r * (r + d)) - x * x * square)];
  const [ux, uy, uz] = [x, y, d].map((along, axis) => {
    const strikeSlip = (3 * along * x * q) / r ** 5 + [i1, i2, i4][axis] * sin;
    const dipSlip = (3 * along * p * q) / r ** 5 - [i3, i1, i5][axis] * sin * cos;
    return -(alongShare * strikeSlip + upShare * dipSlip) / (2 * Math.PI);
  });
  return [ux * sinStrike - uy * cosStrike, ux * cosStrike + uy * sinStrike, uz];
}

/** The sum of such points over a rectangle that slips a metre, the middle of whose top edge is under the origin. */
export function okadaFault(
  fault: Orientation & { length: number; width: number },
  top: number,
  east: number,
  north: number,
): Vec3 {
  const [[cosStrike, sinStrike], [cos, sin]] = [fault.strike, fault.dip].map(turn);
  const [parts, total] = [150, [0, 0, 0]];
  for (let part = 0; part < parts ** 2; part++) {
    const along = fault.length * (((part % parts) + 0.5) / parts - 0.5);
    const down = (fault.width * (Math.floor(part / parts) + 0.5)) / parts;
    const [x, y] = [along * sinStrike + down * cos * cosStrike, along * cosStrike - down * cos * sinStrike];
    okadaPoint(fault, top + down * sin, east - x, north - y).forEach((value, axis) => (total[axis] += value));
  }
  const [e, n, u] = total.map((value) => (value * fault.length * fault.width) / parts ** 2);
  return [e, n, u];
}

/** Mogi's, for a chamber under the origin that gains a cubic metre. */
export function mogi(depth: number, east: number, north: number): Vec3 {
  const size = (1 - POISSON) / Math.PI / Math.hypot(east, north, depth) ** 3;
  return [size * east, size * north, size * depth];
}

/** Boussinesq's, for a newton that pushes down on the origin. */
export function boussinesq(east: number, north: number): Vec3 {
  const r = Math.hypot(east, north);
  const inwards = (1 - 2 * POISSON) / (4 * Math.PI * MU * r * r);
  return [-inwards * east, -inwards * north, -(1 - POISSON) / (2 * Math.PI * MU * r)];
}
