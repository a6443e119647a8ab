import { quantityName } from '../../model/traces.ts';
import type { Channel } from '../channels.ts';
import type { Figure } from '../../exports/figure/figure.ts';
import { figures, length, stationCode } from '../../exports/figure/format.ts';
import { confine, type Range } from '../../exports/figure/range.ts';
import { valueNear, within, type Series } from '../series.ts';
import type { Recording } from '../shown-run.ts';
import type { Role, Study } from '../study.ts';
import type { Column, Table, ViewRequest } from './view.ts';
import { heading } from './wording.ts';

/** A wider or longer table is split by station: it would not open in a spreadsheet, and would stall the page. */
const MOST_COLUMNS = 1000;
const MOST_VALUES = 500_000;

export function timeAxis({ study, zoom }: Pick<ViewRequest, 'study' | 'zoom'>): Figure['x'] {
  const limits = study.timeLimits;
  return { label: 'Time (s)', unit: 's', limits, range: confine(zoom.x ?? limits, limits) };
}

/** The values at one time, such as `E 1.2e−4   N 3e−5 m/s`. */
export function valuesInWords(
  study: Study,
  role: Role,
  station: number,
  channels: readonly Channel[],
  time: number,
): string {
  const values = channels.flatMap((channel) => {
    const value = valueNear(study.trace(role, station, channel), time);
    return value === undefined ? [] : [`${channel.code} ${figures(value)}`];
  });
  return values.length > 0 ? `${values.join('   ')} ${study.unit}` : '';
}

export function stackReadout(study: Study, role: Role, station: number, channel: Channel, time: number): string {
  const place = `${stationCode(study.stations[station])} at ${length(study.bearings[station].epicentral)}`;
  return `${place}   ${role === 'run' ? '' : `${role} `}${valuesInWords(study, role, station, [channel], time)}`;
}

/**
 * The traces in the time window. The difference shares the run's samples; so does the overlay if it can, and otherwise
 * it keeps its own in a table of its own.
 */
export function timeTables(
  request: ViewRequest,
  stations: readonly number[],
  channels: readonly Channel[],
  rolesAt: (station: number) => Role[],
): Table[] {
  const { study } = request;
  const { run, overlay } = study;
  const { range } = timeAxis(request);
  const apart = overlay !== undefined && !samplesFitIn(overlay, run);
  const tablesOf = (recording: Recording, suffix: string, wanted: (role: Role) => boolean): Table[] => {
    const clock = within(clockOf(recording), range);
    const columnsAt = (station: number): Column[] =>
      rolesAt(station)
        .filter(wanted)
        .flatMap((role) => channels.map((channel) => traceColumn(study, role, station, channel, clock, range)));
    const time = { heading: 'time (s)', values: (): ArrayLike<number> => clock.values };
    const groups = grouped(stations.map(columnsAt), Math.min(MOST_VALUES / clock.values.length, MOST_COLUMNS));
    const part = (index: number): string => `-part${String(index + 1).padStart(String(groups.length).length, '0')}`;
    return groups.map((columns, index) => ({
      suffix: groups.length > 1 ? suffix + part(index) : suffix,
      columns: [time, ...columns],
    }));
  };
  if (!apart) return tablesOf(run, '', () => true);
  return [
    ...tablesOf(run, '', (role) => role !== 'overlay'),
    ...tablesOf(overlay, '-overlay', (role) => role === 'overlay'),
  ];
}

function traceColumn(study: Study, role: Role, station: number, channel: Channel, clock: Series, range: Range): Column {
  const shown = (): Series => within(study.trace(role, station, channel), range);
  return {
    heading: heading(study, station, `${channel.code} ${quantityName(study.processing.quantity)}`, role, study.unit),
    get offset(): number {
      return Math.round((shown().start - clock.start) / clock.interval);
    },
    values: () => shown().values,
  };
}

function clockOf({ traces: { start, interval }, samplesReady }: Recording): Series {
  return { start, interval, values: Float64Array.from({ length: samplesReady }, (_, n) => start + n * interval) };
}

function samplesFitIn(inner: Recording, outer: Recording): boolean {
  const [a, b] = [inner.traces, outer.traces];
  return a.start === b.start && a.interval === b.interval && inner.samplesReady <= outer.samplesReady;
}

/** Joins stations' columns into groups of at most `most`, never parting those of one station. */
function grouped(stations: readonly Column[][], most: number): Column[][] {
  const groups: Column[][] = [];
  for (const columns of stations.filter((own) => own.length > 0)) {
    const last = groups.at(-1);
    if (last && last.length + columns.length <= most) last.push(...columns);
    else groups.push([...columns]);
  }
  return groups;
}
