import type { Axis, Row, Tick } from '../../exports/figure/figure.ts';
import { linearTicks } from '../../exports/figure/ticks.ts';
import { figures, stationCode } from '../../exports/figure/format.ts';
import { confine, contains, extentOf, span, type Range } from '../../exports/figure/range.ts';
import type { StationOrder } from '../settings.ts';
import type { Study } from '../study.ts';
import type { Table, ViewRequest } from './view.ts';

/** The stations along a vertical axis. */
export interface Stack {
  readonly axis: Axis;
  readonly limits: Range;
  /** Those within the axis's range, from the bottom up. */
  readonly rows: readonly Row[];
}

export const ORDER_LABELS: Readonly<Record<StationOrder, string>> = {
  epicentral: 'Epicentral distance',
  hypocentral: 'Hypocentral distance',
  listed: 'Receiver number',
};

/** Stations in a ring or a borehole are all at one distance, but for rounding of this relative size. */
const ALIKE = 1e-6;

/** So few stations are always drawn in full. */
const FEW = 50;

/** Each station's place in an order, and the name of the axis that shows it. A fibre's channels go along their cable. */
function placed(study: Study, order: StationOrder): { label: string; rows: Row[]; isNumbered: boolean } {
  const { members, stations, bearings } = study;
  const isCable = study.processing.quantity === 'strainRate';
  if (isCable ? new Set(members.map((station) => stations[station].cable?.name)).size > 1 : order === 'listed') {
    return {
      label: ORDER_LABELS.listed,
      rows: members.map((station, index) => ({ station, y: index + 1 })),
      isNumbered: true,
    };
  }
  const metres = members.map((station) =>
    isCable
      ? (stations[station].cable?.distance ?? 0)
      : bearings[station][order === 'hypocentral' ? order : 'epicentral'],
  );
  const [unit, size] = extentOf(metres)[1] >= 2000 ? ['km', 1000] : ['m', 1];
  const rows = metres
    .map((distance, index) => ({ station: members[index], y: distance / size }))
    .sort((a, b) => a.y - b.y);
  return { label: `${isCable ? 'Along the cable' : ORDER_LABELS[order]} (${unit})`, rows, isNumbered: false };
}

/** Stations at their true distances, as in a record section. */
export function stackByPosition({ study, display, zoom }: ViewRequest): Stack {
  const { label, rows, isNumbered } = placed(study, display.order);
  const [low, high] = extentOf(rows.map(({ y }) => y));
  const spread = high - low > ALIKE * high ? high - low : Math.max(0.2 * high, 1);
  const margin = spread * Math.max(1 / Math.max(rows.length - 1, 2), 0.03);
  const limits: Range = [low - margin, high + margin];
  const range = confine(zoom.y ?? limits, limits);
  const numbers = (shown: Range, most: number): Tick[] =>
    linearTicks(shown, most, 1).filter(({ value }) => value >= 1 && value <= rows.length);
  const axis = isNumbered ? { label, range, ticks: numbers } : { label, range };
  return { axis, limits, rows: rows.filter(({ y }) => contains(range, y)) };
}

/** Stations in order, one unit apart, as in a gather. The ticks say where the stations are. */
export function stackByRank({ study, display, zoom }: ViewRequest): Stack {
  const { label, rows, isNumbered } = placed(study, display.order);
  const limits: Range = [0.5, rows.length + 0.5];
  const range = confine(zoom.y ?? limits, limits);
  const ticks = (shown: Range, most: number): Tick[] => rankTicks(rows, shown, most, Number(isNumbered));
  const ranked = rows.map(({ station }, index) => ({ station, y: index + 1 }));
  return {
    axis: { label, range, ticks },
    limits,
    rows: ranked.filter(({ y }) => y + 0.5 > range[0] && y - 0.5 < range[1]),
  };
}

/** Round positions, each put at the rank where the rows reach it. Crowded ones are dropped. */
function rankTicks(rows: readonly Row[], range: Range, most: number, leastStep: number): Tick[] {
  const first = Math.max(Math.ceil(range[0]), 1);
  const positions = rows.slice(first - 1, Math.floor(range[1])).map(({ y }) => y);
  if (positions.length === 0) return [];
  const extent = extentOf(positions);
  if (span(extent) <= ALIKE * extent[1]) return [{ value: first, label: figures(extent[0], 6) }];
  const ticks: Tick[] = [];
  for (const { value, label } of linearTicks(extent, Math.max(most, 4), leastStep)) {
    const above = Math.max(
      positions.findIndex((position) => position >= Math.min(value, extent[1])),
      1,
    );
    const gap = positions[above] - positions[above - 1];
    const rank = first + above - 1 + (gap > 0 ? (value - positions[above - 1]) / gap : 0);
    if (rank - (ticks.at(-1)?.value ?? -Infinity) >= span(range) / most / 2) ticks.push({ value: rank, label });
  }
  return ticks;
}

/** About `most` rows, evenly spread. The choice is tied to the axis, not to its range, so it holds still in a pan. */
export function thinned({ axis, rows }: Stack, most: number): Row[] {
  // Dropping fewer than half would leave gaps that look like missing stations.
  if (rows.length <= Math.max(2 * most, FEW)) return [...rows];
  const bin = ({ y }: Row): number => Math.floor((y * most) / span(axis.range));
  return rows.filter((row, index) => index === 0 || bin(row) !== bin(rows[index - 1]));
}

export function revealer(stackOf: (request: ViewRequest) => Stack): (request: ViewRequest) => Range | undefined {
  return (request: ViewRequest): Range | undefined => {
    const { y: range } = request.zoom;
    if (!range) return undefined;
    const { limits, rows } = stackOf({ ...request, zoom: {} });
    const row = rows.find(({ station }) => station === request.station);
    if (!row || contains(range, row.y)) return undefined;
    return confine([row.y - span(range) / 2, row.y + span(range) / 2], limits);
  };
}

export function shareInWords(drawn: number, { rows }: Stack): string | false {
  return drawn < rows.length && `${drawn} of ${rows.length} stations drawn`;
}

/** Says where the stations of an exported section or gather are. */
export function stationTable(study: Study, stations: readonly number[]): Table {
  const column = (heading: string, value: (station: number) => number | string): Table['columns'][number] => ({
    heading,
    values: () => stations.map(value),
  });
  return {
    suffix: '-stations',
    columns: [
      column('station', (station) => stationCode(study.stations[station])),
      ...['x', 'y', 'z'].map((name, axis) =>
        column(`${name} (m)`, (station) => study.stations[station].position[axis]),
      ),
      column('epicentral distance (m)', (station) => study.bearings[station].epicentral),
      column('hypocentral distance (m)', (station) => study.bearings[station].hypocentral),
      column('azimuth (degrees)', (station) => study.bearings[station].azimuth),
    ],
  };
}
