import '../ipc/jitless.ts';
import { type ModelDocument, readModel } from '../../core/formats/model-file.ts';
import { outcomeOf } from '../../core/model/error-data.ts';
import type { KeptSetup } from '../../core/solver/kept-setup.ts';
import { profileDevice } from '../../core/solver/measure/profile.ts';
import { planRun } from '../../core/solver/plan.ts';
import type { RunRecord } from '../../core/solver/run-types.ts';
import type { Job } from '../../main/app/ipc/messages.ts';
import { connect } from '../ipc/client.ts';
import { FrameSender } from '../ipc/live-frames.ts';
import { calibrated } from './calibration.ts';
import { measurementsOf, openDevice } from './device.ts';
import { RunningJob } from './running-job.ts';
import { solve } from './solve.ts';
import { SweepMemory } from './sweep-memory.ts';

const main = connect<'engine'>();
const viewer = new FrameSender();
const opening = main.start().then(openDevice);
const measurements = measurementsOf(main);
const memory = new SweepMemory();
let profile = opening.then((backend) => profileDevice(backend, { measurements }));
let current: RunningJob | undefined;

async function run(job: Job, running: RunningJob, document: ModelDocument, kept?: KeptSetup): Promise<RunRecord> {
  const model = readModel(document);
  const backend = await opening;
  // A run goes on in the precision that it began in, whatever has been chosen since.
  const begun =
    job.resume?.backend === 'gpu' && backend.info.backend === 'gpu' && backend.inPrecision(job.resume.precision);
  const record = await running.run(model, begun || backend, { measurements, kept });
  const device = await profile;
  if (record.precision !== device.precision || record.reusedSetup) return record;
  const corrected = calibrated(device, record, () => planRun(model, device).expectedSeconds);
  if (corrected !== device) await main.measured(corrected);
  profile = Promise.resolve(corrected);
  return record;
}

main.on('run', (job) => {
  const running = (current = new RunningJob(job, main, viewer));
  void outcomeOf(() => memory.during(job, main.getPiece, (document, kept) => run(job, running, document, kept))).then(
    main.finished,
  );
});
main.on('solve', (job) => {
  memory.clear();
  void outcomeOf(async () => solve(job, await opening, main)).then(main.solved);
});
main.on('setPaused', (paused) => current?.setPaused(paused));
main.on('cancel', () => current?.cancel());

await main.ready(await outcomeOf(() => profile));
