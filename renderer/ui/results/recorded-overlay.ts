import type { ModelDocument } from '../../../core/formats/model-file.ts';
import { recordingFiles } from '../../../core/formats/recordings/recording-file.ts';
import { RECORDINGS_LABEL, recordingsOver } from '../../../core/seismograms/recorded.ts';
import { dataOf, modelTextOf } from '../editor/document/model-text.ts';
import type { ShownRun } from '../../../core/seismograms/shown-run.ts';

/** The recordings of the model as it is now, which may have been added since it was run. */
export interface RecordedOverlay {
  /** Negative, so that it is no run's, and new for each run and set of files. */
  readonly id: number;
  readonly label: string;
  layOn(run: ShownRun): ShownRun;
}

let last: { inputs: readonly unknown[]; overlay: RecordedOverlay } | undefined;

/** Gives the same object for as long as the run and the recordings are the same. */
export function recordedOverlay(runId: number | undefined, document: ModelDocument): RecordedOverlay | undefined {
  const text = modelTextOf(document);
  const data = text ? dataOf(text) : {};
  const files = recordingFiles(data, document.files);
  if (files.size === 0) return undefined;
  const inputs = [runId, data.originTime, files.size, ...files.values()];
  if (last && inputs.every((input, n) => input === last?.inputs[n])) return last.overlay;
  const id = (last?.overlay.id ?? 0) - 1;
  const originTime = typeof data.originTime === 'string' ? data.originTime : undefined;
  const layOn = (run: ShownRun): ShownRun => ({ ...recordingsOver(run, files, originTime), id });
  last = { inputs, overlay: { id, label: RECORDINGS_LABEL, layOn } };
  return last.overlay;
}
