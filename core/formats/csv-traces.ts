import { InputError } from '../model/input-error.ts';
import { QUANTITIES, type Quantity } from '../model/schema.ts';
import { COMPONENTS, quantitiesAt, QUANTITY_UNITS, quantityName, traceOf } from '../model/traces.ts';
import { quote } from '../model/wording.ts';
import { type ExportedRun, isTurned, TURNED_COMPONENTS } from './exported-run.ts';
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
import { typedNumber } from './typed-number.ts';

const STATION_LIST = 'stations.csv';
const TIME_HEADING = 'time (s)';

/** Headings are plain ASCII, which every spreadsheet opens alike. */
function columnsOf(frame: Pick<ExportedRun, 'rotated'>): { quantity: Quantity; component: number; heading: string }[] {
  return QUANTITIES.flatMap((quantity) =>
    (isTurned(frame, quantity) ? TURNED_COMPONENTS : COMPONENTS[quantity]).map((direction, component) => ({
      quantity,
      component,
      heading: `${`${quantityName(quantity)} ${direction}`.trim()} (${QUANTITY_UNITS[quantity].replace('²', '^2')})`,
    })),
  );
}

const COLUMNS = columnsOf({});

/** A table for each station, and a list of where the stations are. */
export function* writeCsvTraces(run: ExportedRun): Generator<TraceFile> {
  const { traces } = run;
  const times = timeColumn(traces);
  const hasCables = traces.stations.some(({ cable }) => cable);
  const list = [`network,station,x (m),y (m),z (m),file${hasCables ? ',along the cable (m)' : ''}`];
  for (const [index, station] of traces.stations.entries()) {
    const name = `${stationStem(station)}.csv`;
    const columns = columnsOf(run).filter(({ quantity }) => quantitiesAt(traces, index).includes(quantity));
    const header = [TIME_HEADING, ...columns.map(({ heading }) => heading)].join(',');
    const samples = columns.map(({ quantity, component }) => traceOf(traces, quantity, index, component));
    yield textFile(name, `${header}\n${sampleRows(times, samples, ',')}`);
    const along = hasCables ? [station.cable?.distance ?? ''] : [];
    list.push(
      [csvCell(station.network), csvCell(station.name), ...station.position, csvCell(name), ...along].join(','),
    );
  }
  yield textFile(STATION_LIST, `${list.join('\n')}\n`);
}

export function isCsvTraces(fileName: string): boolean {
  return /\.csv$/i.test(fileName) && !/^(?:segy-)?stations\.csv$|^[a-z]+-codes\.csv$/.test(fileName);
}

/** Columns are found by their headings, in any order; those that a user has added are skipped. */
export function readCsvTraces({ name, bytes }: TraceFile): Recording[] {
  const lines = new TextDecoder().decode(bytes).split(/\r\n?|\n/);
  const headerAt = lines.findIndex((line) => /time\s+\(s\)/i.test(line));
  const header = lines[headerAt] ?? '';
  const separator = [',', ';'].find((mark) => header.includes(mark)) ?? '\t';
  const headings = header.split(separator).map((cell) =>
    cell
      .replace(/["\s]+/g, ' ')
      .trim()
      .toLowerCase(),
  );
  const found = COLUMNS.filter(({ heading }) => headings.includes(heading.toLowerCase()));
  if (!found.length || !headings.includes(TIME_HEADING)) {
    const remedy = `Head the columns "${TIME_HEADING}", then as in "${COLUMNS[0].heading}".`;
    throw new InputError({ message: 'The table has no headings for the time and a trace.', remedy });
  }

  const places = [TIME_HEADING, ...found.map(({ heading }) => heading)].map((heading) =>
    headings.indexOf(heading.toLowerCase()),
  );
  const rows = lines.map((line, index) => {
    const cells = index > headerAt ? line.split(separator) : [];
    if (cells.every((cell) => !cell.trim())) return '';
    const values = places.map((place) => (cells[place] ?? '').replaceAll('"', ''));
    const wrong = values.find((value) => typedNumber(value) === undefined);
    if (cells.length === headings.length && wrong === undefined) return values.join(';');
    const message =
      cells.length === headings.length
        ? `${quote(wrong ?? '')} is not a number.`
        : `The row has ${cells.length} cells, not ${headings.length}.`;
    const remedy = 'Give a number, with a decimal point, under each heading; if the file is cut off, restore it.';
    throw new InputError({ line: index + 1, message, remedy });
  });
  const { start, interval, columns } = readSampleTable(rows.join('\n'), places.length, 'every value');
  const station = textOfFileName(name.replace(/\.csv$/i, ''));
  return found.map(({ quantity, component }, index) => ({
    station,
    quantity,
    component,
    start,
    interval,
    values: columns[index],
  }));
}
