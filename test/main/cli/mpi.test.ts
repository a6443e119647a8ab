import { readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { beforeEach, describe, expect, test } from 'vitest';
import { describeParts } from '../../../main/cli/mpi/describe-parts.ts';
import { launchOf } from '../../../main/cli/mpi/launch.ts';
import { seatsOf } from '../../../main/cli/mpi/seats.ts';
import { loadRunFolder } from '../../../main/io/stored-traces.ts';
import { type MpiFamily, provideMpi } from '../../../scripts/toolchain/mpi.ts';
import { Unavailable } from '../../../scripts/toolchain/system.ts';
import { coastOnSeams, worstTrace } from '../../core/solver/ranks/coast-model.ts';
import { loseDevices } from '../../faults/gpu-faults.ts';
import { checkpointIn, expectSameResults, LOSSY_MODEL, QUICK_RUN, type Workspace } from '../../faults/run-faults.ts';
import { gpuTest } from '../../support/gpu.ts';
import { expectRefusal, MODEL, workspace } from './command-line.ts';

const launchers = new Map<MpiFamily, readonly string[]>();

function needMpi(family: MpiFamily) {
  beforeEach(async ({ skip }) => {
    const found = await provideMpi(family).catch((error) =>
      error instanceof Unavailable ? error : Promise.reject(error),
    );
    if (found instanceof Unavailable) skip(found.message);
    else launchers.set(family, found);
  });
}

const start = (here: Workspace, ranks: number, line: string, env = {}, family: MpiFamily = 'Open MPI') =>
  here.start(line, env, [...launchers.get(family)!, '-n', `${ranks}`]);

async function succeed(...what: Parameters<typeof start>) {
  const result = await start(...what).result;
  expect(result.status, result.stderr).toBe(0);
  return result;
}

const tracesIn = (here: Workspace, out: string) => loadRunFolder(here.path(out)).traces;

/** Has rank 1 run some code before the command line. */
function onRankOne(here: Workspace, code: string, imports = '') {
  here.write('fault.mjs', `${imports}; if (process.env.OMPI_COMM_WORLD_RANK === '1') { ${code} }`);
  return { NODE_OPTIONS: `--import=${pathToFileURL(here.path('fault.mjs'))}` };
}

/** Starts a long run on two ranks, and gives their process numbers once it has a checkpoint. */
async function underWay(here: Workspace, env = {}) {
  const telling = onRankOne(
    here,
    'writeFileSync(new URL("pid", import.meta.url), `${process.pid}`)',
    'import { writeFileSync } from "node:fs"',
  );
  const job = start(here, 2, `${QUICK_RUN} --out out --checkpoint-every 0.05`, { ...telling, ...env });
  await expect.poll(() => checkpointIn(here).peek(), { timeout: 120_000, interval: 5 }).toBeDefined();
  return { result: job.result, leader: here.report().process.pid as number, follower: Number(here.read('pid')) };
}

describe('under Open MPI', () => {
  needMpi('Open MPI');

  test.for([
    ['double', 1e-9],
    ['single', 1e-4],
  ] as const)('1, 2 and 3 ranks give the same traces in %s precision', async ([precision, tolerance]) => {
    const here = workspace(JSON.stringify(coastOnSeams({ backend: 'cpu', precision })));
    for (const ranks of [1, 2, 3]) {
      const line = `run model.yaml --backend cpu --precision ${precision} --out ${ranks} --json`;
      const { stdout, stderr } = await succeed(here, ranks, line);
      expect(JSON.parse(stdout)).toMatchObject({ status: 'done', ranks, files: here.report('1').files });
      expect(stderr.match(/Setting up/g)).toHaveLength(1);
      expect(readdirSync(here.path(`${ranks}`)).sort()).toEqual(['run.json', 'seismograms', 'traces.bin']);
      expect(worstTrace(tracesIn(here, `${ranks}`), tracesIn(here, '1'))).toBeLessThan(tolerance);
    }
    expect(here.report('3').parts).toHaveLength(3);
  });

  test('a signal to any rank stops the job at a checkpoint, from which it gives every bit of an unbroken one', async () => {
    const here = workspace(LOSSY_MODEL);
    await succeed(here, 2, `${QUICK_RUN} --out unbroken`);
    const { result, follower } = await underWay(here);
    process.kill(follower, 'SIGTERM');
    expect(await result).toMatchObject({ status: 1, stderr: expect.stringMatching(/cancelled .* Add --resume/) });
    expect((await checkpointIn(here).peek())?.step).toBe(here.report().stepsDone);
    expectRefusal(await here.lobatto(`${QUICK_RUN} --out out --resume`), /made by 2 ranks/);
    expect((await succeed(here, 2, `${QUICK_RUN} --out out --resume`)).stderr).toMatch(/Going on from step/);
    expectSameResults(here);
  });

  test.for([
    ['killed', 'SIGKILL', /rank 1 .*exited on signal 9/],
    ['stuck', 'SIGSTOP', /error: Rank 0 of 2, on .*, is ending the job: It has waited 5 s for rank 1/],
  ] as const)('a rank that is %s ends the job, and is named', async ([, signal, message]) => {
    const here = workspace(LOSSY_MODEL.replace('duration: 12', 'duration: 30000'));
    const { result, follower } = await underWay(here, { LOBATTO_MPI_TIMEOUT: '5' });
    process.kill(follower, signal);
    const { status, stderr } = await result;
    expect(stderr).toMatch(message);
    expect(status).not.toBe(0);
    expect(await checkpointIn(here).peek()).toMatchObject({ ranks: 2 });
  });

  test('bad input is refused once', async () => {
    const result = await start(workspace(MODEL.replace('vs: 2300', 'vs: -1')), 3, `${QUICK_RUN} --out out`).result;
    expectRefusal(result);
    expect(result.stderr.match(/error: model.yaml:7/g)).toHaveLength(1);
  });

  test('a library that is not there is named, with the remedy', async () => {
    const here = workspace();
    const { status, stderr } = await start(here, 2, `${QUICK_RUN} --out out`, { LOBATTO_MPI: here.path('no.so') })
      .result;
    expect(stderr).toMatch(/error: No MPI library could be loaded \(.*no\.so.* set LOBATTO_MPI/);
    expect(status).toBe(1);
  });

  gpuTest('ranks on GPUs go on after one has lost its device, and each can be given a card by name', async () => {
    const here = workspace(MODEL.replace('duration: 2', 'duration: 4'));
    const run = 'run model.yaml --backend gpu --out out --checkpoint-every 0.001';
    const imports = `import { globals } from '${import.meta.resolve('webgpu')}'`;
    const { stderr } = await succeed(here, 2, run, onRankOne(here, `(${loseDevices})(globals, 1, 80)`, imports));
    expect(stderr).toMatch(/Rank 1 of 2, on .*: The GPU was lost .* Starting it again[^]*Going on from step/);
    await here.succeed('run model.yaml --backend cpu --out whole');
    expect(worstTrace(tracesIn(here, 'out'), tracesIn(here, 'whole'))).toBeLessThan(1e-4);

    const refused = await start(here, 2, run, { LOBATTO_GPU: ',Imaginary' }).result;
    expectRefusal(refused, /Rank 1 of 2, on .*: LOBATTO_GPU asks for "Imaginary".* Give part of "/);
  });
});

describe('under MPICH', () => {
  needMpi('MPICH');

  test('two ranks give the traces of one', async () => {
    const here = workspace();
    await here.succeed('run model.yaml --backend cpu --out whole');
    await succeed(here, 2, 'run model.yaml --backend cpu --out out', {}, 'MPICH');
    expect(here.report().ranks).toBe(2);
    expect(worstTrace(tracesIn(here, 'out'), tracesIn(here, 'whole'))).toBeLessThan(1e-9);
  });

  test('processes that the library does not join are refused, and write nothing', async () => {
    const here = workspace();
    const { status, stderr } = await here.lobatto(`${QUICK_RUN} --out out`, {
      SLURM_STEP_NUM_TASKS: '2',
      LOBATTO_MPI: 'libmpich.so.12',
    });
    expect(stderr).toMatch(/error: 2 processes were started, but .* srun --mpi=pmix/);
    expect([status, readdirSync(here.path())]).toEqual([1, ['model.yaml']]);
  });
});

test('only a launcher of several processes makes a job', () => {
  for (const env of [{}, { SLURM_NTASKS: '8' }, { OMPI_COMM_WORLD_SIZE: '1' }, { PMI_SIZE: '4', LOBATTO_MPI: 'off' }])
    expect(launchOf(env)).toBeUndefined();
  expect(launchOf({ OMPI_COMM_WORLD_SIZE: '8', SLURM_STEP_NUM_TASKS: '2' })?.size).toBe(8);
});

test('other commands that write are refused under a launcher', async () => {
  const result = await workspace().lobatto('export model.yaml --format deck --out out', { PMI_SIZE: '2' });
  expectRefusal(result, /Only run is shared among ranks/);
});

test('ranks count themselves on each machine, and divide the cores that they have in common', () => {
  const at = (host: string, cores: number, coreList: string) => ({ host, cores, coreList });
  expect(seatsOf([at('a', 8, '0-7'), at('b', 8, '0-7'), at('a', 8, '0-7'), at('a', 2, '8-9')])).toEqual([
    { localRank: 0, threads: 4 },
    { localRank: 0, threads: 8 },
    { localRank: 1, threads: 4 },
    { localRank: 2, threads: 2 },
  ]);
});

test('ranks of one machine with cards of one name are told that they may be sharing it', () => {
  const device = { backend: 'gpu', adapter: 'Card', hardware: true, precision: 'single' } as const;
  const on = (...hosts: string[]) => hosts.map((host) => ({ host, adapter: 'Card', elements: 9, deviceBytes: 1 }));
  expect(describeParts(device, on('a', 'b', 'b'))).toMatch(/note: 2 ranks have Card on b/);
  expect(describeParts(device, on('a', 'b'))).not.toMatch(/note/);
});
