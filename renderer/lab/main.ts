import '../ipc/jitless.ts';
import { readModel } from '../../core/formats/model-file.ts';
import { loadDocument, type StoredDocument } from '../../core/formats/stored-document.ts';
import { outcomeOf } from '../../core/model/error-data.ts';
import type { Model } from '../../core/model/schema.ts';
import { type LabProgress, studyPrecisions } from '../../core/solver/lab/precision-lab.ts';
import { benchResult, builtInModel } from '../../core/solver/measure/bench-report.ts';
import { measureCeilings } from '../../core/solver/measure/benchmark.ts';
import { profileDevice } from '../../core/solver/measure/profile.ts';
import { selfTest } from '../../core/solver/measure/self-test.ts';
import { VERSION } from '../../core/version.ts';
import type { BenchmarkJob, DeviceRequest, LabResults, StudyJob } from '../../main/app/ipc/messages.ts';
import { measurementsOf, openDevice } from '../engine/device.ts';
import { connect } from '../ipc/client.ts';

const PROGRESS_INTERVAL_MS = 200;

const main = connect<'lab'>();
const tuning = { measurements: measurementsOf(main) };
let reported = -Infinity;

function onProgress(progress: LabProgress): void {
  if (performance.now() - reported < PROGRESS_INTERVAL_MS) return;
  reported = performance.now();
  void main.progress(progress);
}

async function open(document: StoredDocument): Promise<Model> {
  return readModel(await loadDocument(document, main.getPiece));
}

async function study({
  document,
  choice,
  tensorCores,
  reference,
  modes,
}: StudyJob & DeviceRequest): Promise<LabResults['study']> {
  const model = await open(document);
  const device = await openDevice({ choice: choice === 'cpu' ? 'simd' : choice, tensorCores });
  return studyPrecisions(model, device, { reference, modes, ...tuning, onProgress });
}

async function benchmark({ document, ...request }: BenchmarkJob & DeviceRequest): Promise<LabResults['benchmark']> {
  const device = await openDevice(request);
  const model = document ? await open(document) : builtInModel(await profileDevice(device, tuning));
  const ceilings = await measureCeilings(device);
  const results = [await benchResult(document ? model.name : 'built-in', model, device, ceilings, tuning)];
  return { version: VERSION, ...device.info, ...ceilings, results, selfTest: await selfTest(device) };
}

await main.finished(
  await outcomeOf(async () => {
    const job = await main.start();
    return job.kind === 'study' ? study(job) : benchmark(job);
  }),
);
