import type { Quantity } from '../../model/schema.ts';
import type { Instant } from '../../model/utc.ts';
import type { Vec3 } from '../../model/vector.ts';
import type { Sensor } from '../stations/inventory.ts';
import { isOpenAt } from '../stations/listed-station.ts';
import type { Response } from './response.ts';
import type { Segment } from './segment.ts';

/** One channel of a station, with all that is known of it. */
export interface RecordedChannel {
  readonly id: string;
  readonly segments: readonly Segment[];
  readonly response: Response;
  /** True if the response is only a stand-in, of gain 1. */
  readonly inCounts: boolean;
  /** East, north and up, by true north. Pressure counts as up. */
  readonly direction?: Vec3;
}

/** By SEED's letter for the instrument. */
const SENSED: Readonly<Partial<Record<string, Quantity>>> = {
  N: 'acceleration',
  G: 'acceleration',
  D: 'pressure',
  J: 'rotation',
  S: 'strain',
};
/** Our own exports are in SI units, and say of what in their location codes. */
const SYNTHETIC: Readonly<Partial<Record<string, Quantity>>> = {
  SDX: 'displacement',
  SVX: 'velocity',
  SAX: 'acceleration',
  SPD: 'pressure',
};
const BY_LETTER: Readonly<Partial<Record<string, readonly number[]>>> = { E: [90, 0], N: [0, 0], Z: [0, -90] };

export function directionOf(azimuth: number, dip: number): Vec3 {
  const [across, down] = [azimuth, dip].map((degrees) => (degrees * Math.PI) / 180);
  return [Math.sin(across) * Math.cos(down), Math.cos(across) * Math.cos(down), -Math.sin(down)];
}

/** A file that states its unit has been corrected already. For all else StationXML has the first word. */
export function describeChannel(
  segments: readonly Segment[],
  sensors: readonly Sensor[],
  time: Instant,
): RecordedChannel {
  const [first] = segments;
  const [, , location, code] = first.codes;
  const sensor = sensors.find((epoch) => isOpenAt(epoch, Math.max(time, first.start)));
  const synthetic = SYNTHETIC[location + code.charAt(1)];
  const known = first.response ?? sensor?.response ?? (synthetic && { quantity: synthetic, gain: 1 });
  const response = known ?? { quantity: SENSED[code.charAt(1)] ?? 'velocity', gain: 1 };
  const usual = BY_LETTER[response.quantity === 'pressure' ? 'Z' : code.slice(-1).toUpperCase()];
  const given = response.quantity === 'pressure' ? [] : [sensor?.azimuth ?? first.azimuth, sensor?.dip ?? first.dip];
  const [azimuth = usual?.[0], dip = usual?.[1] ?? 0] = given;
  return {
    id: first.codes.join('.'),
    segments,
    response,
    inCounts: !known,
    direction: azimuth === undefined ? undefined : directionOf(azimuth, dip),
  };
}

/** Of a station's instruments, one whose response is known, then the one with most components, then the fastest. */
export function bestInstrument(channels: readonly RecordedChannel[], wanted: Quantity): RecordedChannel[] | undefined {
  const merits = (group: readonly RecordedChannel[]): number[] => [
    Number(!group[0].inCounts),
    group.length,
    -group[0].segments[0].interval,
    Number(group[0].response.quantity === wanted),
  ];
  const groups = Map.groupBy(channels, ({ id, inCounts }) => `${id.slice(0, -1)} ${inCounts}`);
  return [...groups.values()]
    .sort(
      (a, b) =>
        merits(b)
          .map((merit, n) => merit - merits(a)[n])
          .find(Boolean) ?? 0,
    )
    .at(0);
}

/** A direction may be missed by this much, about 3°. */
const SLACK = 0.05;

/** How much of each direction adds up to `wanted`, by Gram–Schmidt. Undefined if they do not span it. */
export function weightsFor(directions: readonly Vec3[], wanted: Vec3): number[] | undefined {
  const dot = (a: readonly number[], b: readonly number[]): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  // After its three components, each row carries how much of every direction has gone into it.
  const basis: number[][] = [];
  const remainder = (row: number[]): number[] =>
    basis.reduce((rest, unit) => rest.map((value, n) => value - dot(rest, unit) * unit[n]), row);
  directions.forEach((direction, index) => {
    const rest = remainder([...direction, ...directions.map((_, n) => Number(n === index))]);
    const size = Math.sqrt(dot(rest, rest));
    if (size > 4 * SLACK) basis.push(rest.map((value) => value / size));
  });
  const missed = remainder([...wanted, ...directions.map(() => 0)]);
  return dot(missed, missed) < SLACK ** 2
    ? missed.slice(3).map((weight) => (Math.abs(weight) < 1e-9 ? 0 : -weight))
    : undefined;
}
