import { Observed, SENSED } from '../formats/recordings/observed.ts';
import { readRecordings } from '../formats/recordings/recording-file.ts';
import type { ModelFiles } from '../model/schema.ts';
import type { ShownRun } from './shown-run.ts';

export const RECORDINGS_LABEL = 'Recordings';

/** Files of recordings as an overlay for a run. `originTime` serves if the run's model had none. */
export function recordingsOver(
  run: ShownRun,
  files: ModelFiles,
  originTime?: string,
): ShownRun & { observed: Observed } {
  const model = { ...run.model, originTime: run.model.originTime ?? originTime };
  const observed = new Observed({ ...run, model }, readRecordings(files));
  const stations = run.traces.stations.map((station, index) => ({
    ...station,
    quantities: SENSED.filter((quantity) => observed.instrumentAt(index, quantity)),
  }));
  const traces = { ...run.traces, stations, quantities: SENSED, data: {} };
  return { ...run, label: RECORDINGS_LABEL, observed, traces };
}
