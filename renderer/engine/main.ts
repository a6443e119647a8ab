import '../ipc/jitless.ts';
import { outcomeOf } from '../../core/model/error-data.ts';
import { openBackend } from '../../core/solver/backend.ts';
import { profileDevice } from '../../core/solver/benchmark.ts';
import { connect } from '../ipc/client.ts';
import { FrameSender } from '../ipc/live-frames.ts';
import { RunningJob } from './running-job.ts';

const main = connect<'engine'>();
const viewer = new FrameSender();
const opening = main.start().then((choice) => openBackend(choice, navigator.gpu));
let current: RunningJob | undefined;

main.on('run', (job) => {
  const running = (current = new RunningJob(job, main, viewer));
  void outcomeOf(async () => running.run(await opening)).then(main.finished);
});
main.on('setPaused', (paused) => current?.setPaused(paused));
main.on('cancel', () => current?.cancel());

await main.ready(await outcomeOf(async () => profileDevice(await opening)));
