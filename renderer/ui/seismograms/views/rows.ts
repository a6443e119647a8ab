import type { Axis, Row } from '../figure/figure.ts';
import { figures, stationCode } from '../format.ts';
import { confine, contains, extentOf, span, type Range } from '../range.ts';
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

/** Each station's place in an order, and the name of the axis that shows it. */
function placed(study: Study, order: StationOrder): { label: string; rows: Row[] } {
  if (order === 'listed') {
    return { label: ORDER_LABELS.listed, rows: study.stations.map((_, station) => ({ station, y: station + 1 })) };
  }
  const metres = study.bearings.map((bearing) => bearing[order]);
  const [unit, size] = extentOf(metres)[1] >= 2000 ? ['km', 1000] : ['m', 1];
  const rows = metres.map((distance, station) => ({ station, y: distance / size })).sort((a, b) => a.y - b.y);
  return { label: `${ORDER_LABELS[order]} (${unit})`, rows };
}

/** Stations at their true distances, as in a record section. */
export function stackByPosition({ study, display, zoom }: ViewRequest): Stack {
  const { label, rows } = placed(study, display.order);
  const [low, high] = extentOf(rows.map(({ y }) => y));
  // Stations in a ring or a borehole are all at one distance, but for rounding.
  const spread = high - low > 1e-6 * high ? high - low : Math.max(0.2 * high, 1);
  const margin = spread * Math.max(1 / Math.max(rows.length - 1, 2), 0.03);
  const limits: Range = [low - margin, high + margin];
  const range = confine(zoom.y ?? limits, limits);
  const nameOf = (number: number): string => (number >= 1 && number <= rows.length ? String(number) : '');
  const axis = display.order === 'listed' ? { label, range, nameOf } : { label, range };
  return { axis, limits, rows: rows.filter(({ y }) => contains(range, y)) };
}

/** Stations in order, one unit apart, as in a gather. The ticks say where the stations are. */
export function stackByRank({ study, display, zoom }: ViewRequest): Stack {
  const { label, rows } = placed(study, display.order);
  const limits: Range = [0.5, rows.length + 0.5];
  const range = confine(zoom.y ?? limits, limits);
  const nameOf = (rank: number): string => figures(rows[rank - 1].y, display.order === 'listed' ? 9 : 4);
  const ranked = rows.map(({ station }, index) => ({ station, y: index + 1 }));
  return {
    axis: { label, range, nameOf },
    limits,
    rows: ranked.filter(({ y }) => y + 0.5 > range[0] && y - 0.5 < range[1]),
  };
}

/** About `most` rows, evenly spread. The choice is tied to the axis, not to its range, so it holds still in a pan. */
export function thinned({ axis, rows }: Stack, most: number): Row[] {
  if (rows.length <= most) return [...rows];
  const bin = ({ y }: Row): number => Math.floor((y * most) / span(axis.range));
  return rows.filter((row, index) => index === 0 || bin(row) !== bin(rows[index - 1]));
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
