import type { Complex } from '../../../core/model/complex.ts';
import { validateModel } from '../../../core/model/validate.ts';
import type { HarmonicResult } from '../../../core/response/results.ts';

export const ROCK = { vp: 3500, vs: 2000, rho: 2500 };
export const SOIL = { vp: 1600, vs: 800, rho: 1900 };

export function harmonicModel(input: object) {
  return validateModel({
    lobatto: 1,
    domain: { x: [-2000, 2000], y: [-2000, 2000], depth: 2400 },
    frequency: 0.8,
    duration: 6,
    accuracy: 'draft',
    mesh: { columns: [3, 3] },
    layers: [{ ...ROCK, elements: 2 }],
    sources: [{ at: { x: -500, y: 200, depth: 1500 }, mechanism: { strike: 20, dip: 50, rake: 70, moment: 1e15 } }],
    receivers: [
      { name: 'A', at: { x: 900, y: 300 } },
      { name: 'B', at: { x: -1200, y: -1100 } },
      { name: 'C', at: { x: 700, y: -900, depth: 400 } },
    ],
    harmonic: { frequencies: [0.7] },
    ...input,
  });
}

export const STACEY = { sides: 'stacey', bottom: 'stacey' };

export const HARMONIC_CASES = {
  'a lossy basin': {
    boundaries: STACEY,
    layers: [{ ...ROCK, qs: 100, elements: 2 }],
    bodies: [{ bowl: { x: 0, y: 0, radii: [1500, 1200], depth: 600 }, ...SOIL, qs: 20, qp: 40 }],
  },
  'a sponge': { boundaries: { sides: 'stacey', spongeElements: 2 } },
  'a sea': {
    boundaries: STACEY,
    sea: { level: 800 },
    sources: [
      { at: { x: 300, y: 100, z: 400 }, pressure: 1e6 },
      { at: { x: -500, y: 200, depth: 1500 }, force: { x: 1e9, z: 2e9 } },
    ],
  },
  'a rupture in tilted shale': {
    boundaries: STACEY,
    layers: [{ ...ROCK, elements: 2, qs: 30, thomsen: { epsilon: 0.2, gamma: 0.1, tilt: 30 } }],
    sources: [
      {
        at: { x: 0, y: 0, depth: 1000 },
        fault: { strike: 20, dip: 60, rake: 90, length: 2000, width: 1000, slip: 1, hypocentre: { along: 0 } },
      },
    ],
  },
};

/** The largest difference at any station, as a share of its own response; and that of the map, in the mean square. */
export function disagreement(one: HarmonicResult, other: HarmonicResult) {
  const gap = (a: ArrayLike<number>, b: ArrayLike<number>) => {
    let [apart, whole] = [0, 0];
    for (let at = 0; at < a.length; at++) [apart, whole] = [apart + (a[at] - b[at]) ** 2, whole + b[at] ** 2];
    return Math.sqrt(apart / whole);
  };
  const ofStations = one.lines.flatMap(({ stations }, line) =>
    one.stations.map((_, at) =>
      gap(stations.slice(6 * at, 6 * at + 6), other.lines[line].stations.slice(6 * at, 6 * at + 6)),
    ),
  );
  return {
    stations: Math.max(...ofStations),
    map: Math.max(...one.lines.map(({ map }, line) => gap(map, other.lines[line].map))),
  };
}

export function motionOf({ lines }: HarmonicResult, station: number, axis: number, line = 0): Complex {
  const at = 6 * station + 2 * axis;
  return [lines[line].stations[at], lines[line].stations[at + 1]];
}

export const errorOf = (found: Complex, wanted: Complex) =>
  Math.hypot(found[0] - wanted[0], found[1] - wanted[1]) / Math.hypot(...wanted);
