import '../ipc/jitless.ts';
import { readModel } from '../../core/formats/model-file.ts';
import { loadDocument } from '../../core/formats/stored-document.ts';
import { outcomeOf } from '../../core/model/error-data.ts';
import { openBackend } from '../../core/solver/backend.ts';
import type { MeasurementStore } from '../../core/solver/measure/kept.ts';
import { profileDevice } from '../../core/solver/measure/profile.ts';
import { planRun } from '../../core/solver/plan.ts';
import type { RunRecord } from '../../core/solver/run-types.ts';
import type { Job } from '../../main/app/ipc/messages.ts';
import { connect } from '../ipc/client.ts';
import { FrameSender } from '../ipc/live-frames.ts';
import { calibrated } from './calibration.ts';
import { RunningJob } from './running-job.ts';
import { WINDOW_THREADS } from './threads.ts';

const main = connect<'engine'>();
const viewer = new FrameSender();
const opening = main.start().then((choice) => openBackend(choice, navigator.gpu, WINDOW_THREADS));
const measurements: MeasurementStore = {
  read: main.readMeasurement,
  write: (key, value) => main.writeMeasurement({ key, value: { ...value } }),
};
let profile = opening.then((backend) => profileDevice(backend, { measurements }));
let current: RunningJob | undefined;

async function run(job: Job, running: RunningJob): Promise<RunRecord> {
  const model = readModel(await loadDocument(job.document, main.getPiece));
  const record = await running.run(model, await opening, measurements);
  const device = await profile;
  const corrected = calibrated(device, record, () => planRun(model, device).expectedSeconds);
  if (corrected !== device) await main.measured(corrected);
  profile = Promise.resolve(corrected);
  return record;
}

main.on('run', (job) => {
  const running = (current = new RunningJob(job, main, viewer));
  void outcomeOf(() => run(job, running)).then(main.finished);
});
main.on('setPaused', (paused) => current?.setPaused(paused));
main.on('cancel', () => current?.cancel());

await main.ready(await outcomeOf(() => profile));
