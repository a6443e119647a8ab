import '../ipc/jitless.ts';
import { readModel } from '../../core/formats/model-file.ts';
import { loadDocument } from '../../core/formats/stored-document.ts';
import { outcomeOf } from '../../core/model/error-data.ts';
import { type LabProgress, studyPrecisions } from '../../core/solver/lab/precision-lab.ts';
import type { PrecisionStudy } from '../../core/solver/lab/study.ts';
import { measurementsOf, openDevice } from '../engine/device.ts';
import { connect } from '../ipc/client.ts';

const PROGRESS_INTERVAL_MS = 200;

const main = connect<'lab'>();
let reported = -Infinity;

function onProgress(progress: LabProgress): void {
  if (performance.now() - reported < PROGRESS_INTERVAL_MS) return;
  reported = performance.now();
  void main.progress(progress);
}

async function study(): Promise<PrecisionStudy> {
  const { document, choice, tensorCores, reference, modes } = await main.start();
  const model = readModel(await loadDocument(document, main.getPiece));
  const device = await openDevice({ choice: choice === 'cpu' ? 'simd' : choice, tensorCores });
  return studyPrecisions(model, device, { reference, modes, measurements: measurementsOf(main), onProgress });
}

await main.finished(await outcomeOf(study));
