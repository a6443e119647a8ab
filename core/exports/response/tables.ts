import { csvCell } from '../../formats/safe-text.ts';
import { degreesAt, projectionOf } from '../../model/geography.ts';
import type { Model } from '../../model/schema.ts';
import type { Look } from '../../model/schema/responses.ts';
import { COMPONENTS, type Station } from '../../model/traces.ts';
import type { HarmonicLine, HarmonicResult, StaticResult } from '../../response/results.ts';
import type { MapGrid } from '../../solver/views.ts';
import { polarAt } from './complex.ts';
import { placeOf } from './grid.ts';
import { lineOfSight } from './line-of-sight.ts';

const DIRECTIONS = COMPONENTS.displacement;
const POLAR_COLUMNS = [...DIRECTIONS.flatMap((name) => [`${name}_amplitude`, `${name}_phase`]), 'amplification'];

/** Maps are kept in single precision, and their places need more than that. */
const DIGITS = { station: 12, map: 7, place: 10 };

function cells(values: Iterable<number>, digits: number): string[] {
  return Array.from(values, (value) => (Number.isFinite(value) ? String(Number(value.toPrecision(digits))) : ''));
}

function csvOf(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  return `${[heading, ...rows].map((row) => row.join(',')).join('\n')}\n`;
}

function codesOf({ network, name }: Station): string[] {
  return [csvCell(network), csvCell(name)];
}

function polars(values: ArrayLike<number>, place: number): number[] {
  return DIRECTIONS.flatMap((_, component) => polarAt(values, place, component));
}

function mapCsv(model: Model, grid: MapGrid, columns: readonly string[], at: (point: number) => number[]): string {
  const rows = Array.from({ length: grid.size[0] * grid.size[1] }, (_, point) => {
    const [x, y] = placeOf(grid, point);
    const degrees = degreesAt(model, x, y);
    const place = degrees ? [x, y, degrees.longitude, degrees.latitude] : [x, y];
    return [...cells(place, DIGITS.place), ...cells(at(point), DIGITS.map)];
  });
  return csvOf(['x', 'y', ...(projectionOf(model) ? ['longitude', 'latitude'] : []), ...columns], rows);
}

export function offsetsCsv({ stations, offsets }: StaticResult): string {
  const rows = stations.map((station, index) => [...codesOf(station), ...cells(offsets[index], DIGITS.station)]);
  return csvOf(['network', 'station', ...DIRECTIONS], rows);
}

export function displacementCsv(model: Model, { grid, map }: StaticResult, look: Look | undefined): string {
  const towards = look && lineOfSight(map, look);
  return mapCsv(model, grid, [...DIRECTIONS, ...(towards ? ['line_of_sight'] : [])], (point) => [
    ...map.subarray(3 * point, 3 * point + 3),
    ...(towards ? [towards[point]] : []),
  ]);
}

export function responseCsv({ stations, lines }: HarmonicResult): string {
  const rows = stations.flatMap((station, index) =>
    lines.map(({ frequency, stations: motion, stationAmplification }) => [
      ...codesOf(station),
      ...cells([frequency, ...polars(motion, index), stationAmplification[index]], DIGITS.station),
    ]),
  );
  return csvOf(['network', 'station', 'frequency', ...POLAR_COLUMNS], rows);
}

export function amplificationCsv(model: Model, grid: MapGrid, { map, amplification }: HarmonicLine): string {
  return mapCsv(model, grid, POLAR_COLUMNS, (point) => [...polars(map, point), amplification[point]]);
}
