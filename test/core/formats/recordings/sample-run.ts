import type { ExportedRun } from '../../../../core/formats/exported-run.ts';
import type { TraceFormat } from '../../../../core/formats/trace-formats.ts';
import { writeTraces } from '../../../../core/formats/write-traces.ts';
import { positionOf } from '../../../../core/model/ground.ts';
import { emptyTraceSet, traceOf } from '../../../../core/model/traces.ts';
import { readWith } from '../../../support/files.ts';

export const wavelet = (time: number) => Math.sin(5 * time) * Math.exp(-((time - 10) ** 2) / 2);

/** One station, whose velocity is the wavelet times 1, 2 and 3. Its north is the grid's, 1° off the true one. */
export function sampleRun(
  axis = { start: 0, interval: 0.02, sampleCount: 1001 },
  originTime = '2020-03-14T15:09:26.5Z',
): ExportedRun {
  const domain = { latitude: [45.7, 46.3], longitude: [7.5, 8.5], depth: 40_000, utmZone: 32 };
  const model = readWith({
    domain,
    originTime,
    receivers: [{ network: 'CH', name: 'A1', at: { latitude: 46.2, longitude: 7.6 } }],
  });
  const stations = [{ network: 'CH', name: 'A1', position: positionOf(model, model.receivers[0].at!) }];
  const traces = emptyTraceSet({ ...axis, stations, quantities: ['velocity'] }, 'single');
  for (const component of [0, 1, 2]) {
    traceOf(traces, 'velocity', 0, component).forEach(
      (_, n, all) => (all[n] = (component + 1) * wavelet(axis.start + n * axis.interval)),
    );
  }
  return { model, traces, sources: [{ position: positionOf(model, model.sources[0].at!) }] };
}

/** Without the QuakeML, which is no recording. */
export async function exportedFiles(format: TraceFormat, run: ExportedRun) {
  const files = await Array.fromAsync(writeTraces(format, run, () => undefined));
  return new Map(files.filter(({ name }) => name !== 'events.xml').map(({ name, bytes }) => [name, bytes]));
}
