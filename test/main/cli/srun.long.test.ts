import { afterAll, beforeEach, expect, test } from 'vitest';
import { loadRunFolder } from '../../../main/io/stored-traces.ts';
import { provideMpi } from '../../../scripts/toolchain/mpi.ts';
import { requireAptPackages, Unavailable } from '../../../scripts/toolchain/system.ts';
import { worstTrace } from '../../core/solver/ranks/coast-model.ts';
import { PARTITION, startSlurm } from '../../support/slurm.ts';
import { workspace } from './command-line.ts';

// Debian's Slurm looks for PMIx under the name that its development package gives it.
const started = await provideMpi('Open MPI')
  .then(() => requireAptPackages(['libpmix-dev']))
  .then(startSlurm)
  .catch((error) => (error instanceof Unavailable ? error : Promise.reject(error)));
const slurm = started as Exclude<typeof started, Error>;
beforeEach(({ skip }) => skip(started instanceof Unavailable, String(started)));
afterAll(() => (started instanceof Unavailable ? undefined : started.stop()));

test('two ranks that srun starts give the traces of one', async () => {
  const here = workspace();
  await here.succeed('run model.yaml --backend cpu --out whole');
  const srun = ['srun', `--partition=${PARTITION}`, '--ntasks=2', '--mpi=pmix', '--kill-on-bad-exit'];
  const env = { ...slurm.env, OMPI_MCA_btl: 'self,vader' };
  const { status, stderr } = await here.start('run model.yaml --backend cpu --out out', env, srun).result;
  expect(status, stderr).toBe(0);
  expect(here.report().ranks).toBe(2);
  const [shared, whole] = ['out', 'whole'].map((out) => loadRunFolder(here.path(out)).traces);
  expect(worstTrace(shared, whole)).toBeLessThan(1e-9);
});
