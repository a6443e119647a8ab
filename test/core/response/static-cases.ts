import { distance, dot, type Vec3 } from '../../../core/model/vector.ts';
import { validateModel } from '../../../core/model/validate.ts';
import type { StaticResult } from '../../../core/response/results.ts';
import { boussinesq, CRUST, mogi, MU, okadaFault, okadaPoint } from './half-space.ts';

export function staticModel(input: object) {
  const domain = { x: [-30_000, 30_000], y: [-30_000, 30_000], depth: 20_000 };
  return validateModel({ lobatto: 1, domain, frequency: 0.2, duration: 10, layers: [CRUST], ...input });
}

/** Stations on a line through the origin that is oblique to the mesh, but for those within `gap` of it. */
export function profile(reach: number, azimuth: number, gap = 0) {
  const along = Array.from({ length: 81 }, (_, at) => reach * (at / 40 - 1)).filter((at) => Math.abs(at) >= gap);
  const [east, north] = [Math.sin((azimuth * Math.PI) / 180), Math.cos((azimuth * Math.PI) / 180)];
  return along.map((at, index) => ({ name: `S${index}`, at: { x: at * east, y: at * north } }));
}

export const LAYERS = [
  { thickness: 800, vp: 2500, vs: 1100, rho: 2000 },
  { thickness: 2700, vp: 4800, vs: 2600, rho: 2450 },
  { thickness: 11_000, ...CRUST },
  { vp: 7900, vs: 4500, rho: 3300 },
];

const STRIKE_SLIP = { strike: 20, dip: 90, rake: 0 };
const THRUST = { strike: 20, dip: 30, rake: 90 };

function pointCase(source: object, exact: (x: number, y: number) => Vec3) {
  return {
    input: { sources: [{ at: { x: 0, y: 0, depth: 5000 }, ...source }], receivers: profile(20_000, 75) },
    exact,
  };
}

function faultCase(orientation: typeof THRUST, top: number) {
  const fault = { ...orientation, length: 12_000, width: 8000, slip: 1 };
  const middle = top + (fault.width * Math.sin((fault.dip * Math.PI) / 180)) / 2;
  // At a trace the elements are an eighth of the fault's width.
  const receivers = profile(4 * middle, 95, top > 0 ? 0 : (2 * fault.width) / 8);
  return {
    input: { sources: [{ at: { x: 0, y: 0, depth: top }, fault }], receivers },
    exact: (x: number, y: number) => okadaFault(fault, top, x, y),
  };
}

export const HALF_SPACE_CASES = {
  'point strike-slip': pointCase({ mechanism: { ...STRIKE_SLIP, moment: MU } }, (x, y) =>
    okadaPoint(STRIKE_SLIP, 5000, x, y),
  ),
  'point thrust': pointCase({ mechanism: { ...THRUST, moment: MU } }, (x, y) => okadaPoint(THRUST, 5000, x, y)),
  inflation: pointCase({ inflation: 1 }, (x, y) => mogi(5000, x, y)),
  'buried strike-slip': faultCase(STRIKE_SLIP, 2000),
  'buried thrust': faultCase(THRUST, 2000),
  'surface strike-slip': faultCase(STRIKE_SLIP, 0),
  'surface thrust': faultCase(THRUST, 0),
  'surface force': {
    input: { sources: [{ at: { x: 0, y: 0 }, force: { z: -1 } }], receivers: profile(20_000, 75, 2000) },
    exact: boussinesq,
  },
};

/** The largest error of any station's offset, as a share of the largest offset. */
export function worstOffset(found: readonly Vec3[], wanted: readonly Vec3[]) {
  return (
    Math.max(...found.map((offset, at) => distance(offset, wanted[at]))) /
    Math.max(...wanted.map((offset) => Math.hypot(...offset)))
  );
}

export function errorAgainst({ offsets, stations }: StaticResult, exact: (x: number, y: number) => Vec3) {
  return worstOffset(
    offsets,
    stations.map(({ position: [x, y] }) => exact(x, y)),
  );
}

/** How far the work of one force through another's displacement is from that of the other through its own. */
export async function reciprocityGap(ground: object, solve: (input: object) => Promise<StaticResult>) {
  const ends = [
    { at: { x: -3000, y: 1000, depth: 7000 }, force: { x: 0.6, y: 0, z: 0.8 } },
    { at: { x: 6000, y: -2000, depth: 4500 }, force: { x: 0.8, y: -0.6, z: 0 } },
  ];
  const works = [];
  for (const [from, to] of [ends, ends.toReversed()]) {
    const { offsets } = await solve({ ...ground, sources: [from], receivers: [{ name: 'A', at: to.at }] });
    works.push(dot(offsets[0], [to.force.x, to.force.y, to.force.z]));
  }
  return Math.abs(works[0] / works[1] - 1);
}
