import { formatSeconds } from '../../core/exports/amounts.ts';
import { DEFAULT_DEGREE } from '../../core/mesh/basis.ts';
import { BackendError } from '../../core/solver/backend.ts';
import { profileDevice } from '../../core/solver/measure/profile.ts';
import { describeWorkload, tune, type Tuning, type Workload, workloadOf } from '../../core/solver/measure/tuning.ts';
import { planRun } from '../../core/solver/plan.ts';
import { CACHE_FOLDER, chooseBackend, describeDevice, type SolverFlags, tuningFor, withBackend } from './device.ts';
import { located, openInput } from './input.ts';
import { print, printJson, say, table } from './terminal.ts';

const USUAL_WORKLOADS: readonly Workload[] = [true, false].flatMap((large) =>
  [false, true].map((lossy) => ({ degree: DEFAULT_DEGREE, large, lossy })),
);

/** Times the kernel variants and the device afresh, whatever was kept. */
export async function tuneDevice(paths: readonly string[], flags: SolverFlags): Promise<void> {
  const workloads = new Map<string, Workload>();
  const add = (workload: Workload): unknown => workloads.set(describeWorkload(workload), workload);
  for (const path of paths) {
    const input = await openInput(path, flags.model);
    add(workloadOf(input.model, await located(input, () => planRun(input.model))));
  }
  if (paths.length === 0) USUAL_WORKLOADS.forEach(add);

  await withBackend(chooseBackend(flags), async (backend) => {
    if (backend.info.backend === 'cpu') throw new BackendError('Only a GPU has kernel variants to tune.');
    const options = tuningFor({});
    const tunings: (Workload & Tuning)[] = [];
    for (const [name, workload] of workloads) {
      say(`Timing the kernels for ${name}...`);
      tunings.push({ ...workload, ...(await tune(backend, workload, options.measurements)) });
    }
    const device = await profileDevice(backend, { ...options, afresh: true });
    say(`The timings are kept in ${CACHE_FOLDER}.`);
    if (flags.json) return printJson({ device, tunings });
    const rows = tunings.flatMap(({ variant: chosen, trials, ...workload }) =>
      trials.map(({ variant, secondsPerStep, refused }, at) => [
        at === 0 ? describeWorkload(workload) : '',
        variant,
        secondsPerStep === undefined ? '' : formatSeconds(secondsPerStep),
        refused ? `not used: ${refused}` : variant === chosen ? 'taken' : '',
      ]),
    );
    print(`${describeDevice(backend.info)}\n\n${table([['For', 'Variant', 'Step', ''], ...rows], 4)}`);
  });
}
