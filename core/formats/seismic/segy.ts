import { asciiUnit } from '../../model/traces.ts';
import type { ExportedRun, Report } from '../exported-run.ts';
import { csvCell } from '../safe-text.ts';
import { textFile, type TraceFile } from '../trace-text.ts';
import { fileHeader, gathersOf, timesOf, traceRecords } from './segy-records.ts';
import { sitesOf } from './sites.ts';

const STATION_LIST = 'segy-stations.csv';

/** SEG-Y revision 1: a file for each quantity and component, with a trace for each station. */
export function* writeSegy(run: ExportedRun, report: Report): Generator<TraceFile> {
  const sites = sitesOf(run);
  const { axis, spans } = timesOf(run, report);
  for (const { quantity, subject, kind, stations, samplesAt } of gathersOf(run)) {
    const title = `Traces of ${subject}, in ${asciiUnit(quantity)}`;
    const rows = stations.map((station, n) => ({
      site: sites.stations[station],
      samples: samplesAt(station, axis),
      shorts: { 29: kind },
      longs: { 1: n + 1, 5: n + 1, 9: 1, 13: station + 1 },
    }));
    for (const [part, span] of spans.entries()) {
      const header = fileHeader(run, span, rows.length, title, [
        `Bytes 13-16 hold the station's number in ${STATION_LIST}`,
      ]);
      const bytes = traceRecords(run, sites.sources[0], span, rows, { room: header.length });
      bytes.set(header);
      yield { name: `${subject.replaceAll(' ', '-')}${spans.length > 1 ? `-${part + 1}` : ''}.segy`, bytes };
    }
  }
  const rows = run.traces.stations.map(
    ({ network, name }, index) => `${index + 1},${csvCell(network)},${csvCell(name)}\n`,
  );
  yield textFile(STATION_LIST, `number,network,station\n${rows.join('')}`);
}
