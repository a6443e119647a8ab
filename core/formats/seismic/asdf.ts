import type { Dataset, Group } from 'h5wasm';
import { type Instant, instantAt, instantText } from '../../model/utc.ts';
import type { ExportedRun, Report } from '../exported-run.ts';
import type { TraceFile } from '../trace-text.ts';
import { channelsAt } from './channels.ts';
import { fitCodes, fullCode, seedRules } from './codes.ts';
import { eventId, quakeMl } from './quakeml.ts';
import { OFF_EARTH, sitesOf } from './sites.ts';
import { stationXml } from './station-xml.ts';

const NAME = 'seismograms.h5';

/** ASDF wants strings of a fixed length. */
function putText(target: Group | Dataset, name: string, text: string): void {
  target.create_attribute(name, text, null, `A${text.length}`);
}

function putDocument(group: Group, name: string, text: string): void {
  group.create_dataset({ name, data: new Int8Array(new TextEncoder().encode(text).buffer) });
}

/** Names have whole seconds, unless a trace then seems to end as it starts. */
function spanText(start: Instant, end: Instant): string {
  const exact = [start, end].map((instant) => instantText(instant).slice(0, -1));
  const whole = exact.map((text) => text.slice(0, 19));
  const fine = exact.map((text) => (text.length > 19 ? text : `${text}.`).padEnd(29, '0'));
  return (whole[0] === whole[1] ? fine : whole).join('__');
}

function fill(root: Group, run: ExportedRun, report: Report): TraceFile[] {
  const { start, interval, sampleCount, stations } = run.traces;
  const sites = sitesOf(run);
  const { codes, files } = fitCodes(stations, seedRules('ASDF'), report);
  if (!sites.onEarth) report(OFF_EARTH);
  putText(root, 'file_format', 'ASDF');
  putText(root, 'file_format_version', '1.0.3');
  putDocument(root, 'QuakeML', quakeMl(run, sites));
  const [waveforms] = ['Waveforms', 'AuxiliaryData', 'Provenance'].map((name) => root.create_group(name));
  const first = instantAt(run.model, start);
  const span = spanText(first, instantAt(run.model, start + (sampleCount - 1) * interval));
  for (const [index, site] of sites.stations.entries()) {
    const group = waveforms.create_group(fullCode(codes[index]));
    putDocument(group, 'StationXML', stationXml(run, sites, codes, [index]));
    for (const { quantity, location, code, samples } of channelsAt(run, index, site)) {
      const tag = quantity.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
      const name = `${fullCode(codes[index])}.${location}.${code}__${span}__${tag}`;
      const dataset = group.create_dataset({ name, data: samples.slice() });
      dataset.create_attribute('starttime', BigInt64Array.of(1000n * BigInt(first)), [], '<q');
      dataset.create_attribute('sampling_rate', 1 / interval, [], '<d');
      putText(dataset, 'event_id', eventId(0));
    }
  }
  return files;
}

/** The Adaptable Seismic Data Format 1.0.3: traces, stations and sources in one HDF5 file. */
export async function writeAsdf(run: ExportedRun, report: Report): Promise<TraceFile[]> {
  // Four megabytes of WebAssembly, which no other format needs.
  const hdf5 = await import('h5wasm');
  const { FS: memory } = await hdf5.ready;
  const file = new hdf5.File(NAME, 'w');
  let others: TraceFile[];
  try {
    others = fill(file, run, report);
  } finally {
    file.close();
  }
  const bytes = memory.readFile(NAME);
  memory.unlink(NAME);
  return [{ name: NAME, bytes }, ...others];
}
