import { InputError } from '../model/input-error.ts';
import type { Quantity } from '../model/schema.ts';
import { QUANTITY_UNITS, traceOf, type TraceSet } from '../model/traces.ts';
import { quote } from '../model/wording.ts';
import { csvCell, textOfFileName } from './safe-text.ts';
import {
  readSampleTable,
  sampleRows,
  stationStem,
  textFile,
  timeColumn,
  type Recording,
  type TraceFile,
} from './trace-text.ts';

const STATION_LIST = 'stations.csv';
const TIME_HEADING = 'time (s)';

/** Headings are plain ASCII, which every spreadsheet opens alike. */
const COLUMNS = Object.entries(QUANTITY_UNITS).flatMap(([quantity, unit]) =>
  ['east', 'north', 'up'].map((direction, component) => ({
    quantity: quantity as Quantity,
    component,
    heading: `${quantity} ${direction} (${unit.replace('²', '^2')})`,
  })),
);

/** A table for each station, and a list of where the stations are. */
export function* writeCsvTraces(traces: TraceSet): Generator<TraceFile> {
  const columns = COLUMNS.filter(({ quantity }) => traces.quantities.includes(quantity));
  const header = [TIME_HEADING, ...columns.map(({ heading }) => heading)].join(',');
  const times = timeColumn(traces);
  const list = ['network,station,x (m),y (m),z (m),file'];
  for (const [index, station] of traces.stations.entries()) {
    const name = `${stationStem(station)}.csv`;
    const samples = columns.map(({ quantity, component }) => traceOf(traces, quantity, index, component));
    yield textFile(name, `${header}\n${sampleRows(times, samples, ',')}`);
    list.push([csvCell(station.network), csvCell(station.name), ...station.position, csvCell(name)].join(','));
  }
  yield textFile(STATION_LIST, `${list.join('\n')}\n`);
}

export function isCsvTraces(fileName: string): boolean {
  return /\.csv$/i.test(fileName) && fileName !== STATION_LIST;
}

export function readCsvTraces({ name, bytes }: TraceFile): Recording[] {
  const widths = COLUMNS.map((_, index) => index + 2);
  const { heading, start, interval, columns } = readSampleTable(bytes, widths, 'a time and the values at that time');
  const remedy = `Head the columns "${TIME_HEADING}", then as in "${COLUMNS[0].heading}", separated by commas.`;
  const headings = heading.map((text) => text.toLowerCase().replace(/\s+/g, ' '));
  if (headings[0] !== TIME_HEADING || headings.length !== columns.length + 1) {
    throw new InputError({ message: 'The table does not have a heading for the time and for each trace.', remedy });
  }
  const station = textOfFileName(name.replace(/\.csv$/i, ''));
  return columns.map((values, index) => {
    const column = COLUMNS.find((known) => known.heading === headings[index + 1]);
    if (!column) throw new InputError({ message: `${quote(heading[index + 1])} is not a known trace.`, remedy });
    return { station, quantity: column.quantity, component: column.component, start, interval, values };
  });
}
