import { MOTIONS } from '../model/schema.ts';
import { COMPONENTS, quantitiesAt, QUANTITY_UNITS, traceOf } from '../model/traces.ts';
import { countOf } from '../model/wording.ts';
import { bestSourceOf, convert } from '../signal/calculus.ts';
import { oscillatorResponse, peaksOf, responsePeriods } from '../signal/response-spectrum.ts';
import { type ExportedRun, type Report, TURNED_COMPONENTS } from './exported-run.ts';
import { csvCell } from './safe-text.ts';
import { textFile, type TraceFile } from './trace-text.ts';

const SHAKING_FILES = { peaks: 'peak-motions.csv', spectra: 'response-spectra.csv' } as const;

/** That of building codes and ground-motion models. */
const DAMPING = 0.05;

export function isShakingTable(fileName: string): boolean {
  return Object.values<string>(SHAKING_FILES).includes(fileName);
}

function cells(values: readonly number[]): string {
  return values.map((value) => value.toExponential(5)).join(',');
}

/** What an engineer takes from seismograms: every station's peak motions, and its response spectra. */
export function writeShakingTables(run: ExportedRun, report: Report): TraceFile[] {
  const { traces, rotated, band = run.model.frequency } = run;
  const { stations, interval, sampleCount } = traces;
  const measures = [...(rotated ? TURNED_COMPONENTS : COMPONENTS.velocity), 'RotD50'];
  const headings = (name: string, unit: string): string =>
    measures.map((measure) => `${name} ${measure} (${unit.replace('²', '^2')})`).join(',');
  const peakHeadings = MOTIONS.map((motion) => headings(`peak ${motion}`, QUANTITY_UNITS[motion]));
  const peaks = [`network,station,x (m),y (m),z (m),${peakHeadings.join(',')}`];
  const spectra = [`network,station,period (s),in valid band,${headings('PSA', QUANTITY_UNITS.acceleration)}`];
  const periods = responsePeriods(band, interval, (sampleCount - 1) * interval);

  for (const [index, { network, name, position }] of stations.entries()) {
    const motions = MOTIONS.flatMap((motion) => {
      const from = bestSourceOf(motion, quantitiesAt(traces, index));
      if (!from) return [];
      const axes = COMPONENTS[motion].map((_, axis) =>
        convert(traceOf(traces, from, index, axis), interval, from, motion),
      );
      return [axes.map((values) => Float64Array.from(values))];
    });
    if (motions.length === 0) continue;
    const codes = `${csvCell(network)},${csvCell(name)}`;
    peaks.push(`${codes},${position.join(',')},${cells(motions.flatMap(peaksOf))}`);
    const acceleration = motions[MOTIONS.indexOf('acceleration')];
    for (const period of periods) {
      const responses = acceleration.map((values) =>
        oscillatorResponse(values, interval, { period, damping: DAMPING }),
      );
      const ordinates = peaksOf(responses).map((peak) => peak * ((2 * Math.PI) / period) ** 2);
      spectra.push(`${codes},${period},${Number(period * band > 0.999)},${cells(ordinates)}`);
    }
  }
  const silent = stations.length - (peaks.length - 1);
  if (silent > 0)
    report(`The peak motions and spectra leave out ${countOf(silent, 'station')} with no record of motion.`);
  return [
    textFile(SHAKING_FILES.peaks, `${peaks.join('\n')}\n`),
    textFile(SHAKING_FILES.spectra, `${spectra.join('\n')}\n`),
  ];
}
