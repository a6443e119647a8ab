// Times one rank against two on this machine, and MPI's exchanges by themselves.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { median } from 'd3-array';
import type { RunRecord } from '../core/solver/run-types.ts';
import { CLI } from './tasks/build.ts';
import { provideMpi } from './toolchain/mpi.ts';

interface Case {
  /** Elements along x, y and z. */
  readonly box: readonly [number, number, number];
  readonly steps: number;
  readonly flags: string;
  /** Whether the second rank has a device of its own, and could halve the time. */
  readonly addsDevice: boolean;
}

const CASES: Readonly<Record<string, Case>> = {
  single: { box: [32, 32, 16], steps: 300, flags: '--backend cpu --precision single --threads 1', addsDevice: true },
  double: { box: [16, 16, 8], steps: 150, flags: '--backend cpu --precision double', addsDevice: true },
  gpu: { box: [128, 128, 64], steps: 2000, flags: '--backend gpu', addsDevice: false },
};
const [STEP, WIDTH, ROUNDS] = [0.005, 500, 3];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { launcher: { type: 'string' }, shrink: { type: 'string', default: '1' } },
});
const launcher = values.launcher?.split(' ') ?? (await provideMpi('Open MPI'));
const folder = mkdtempSync(join(tmpdir(), 'lobatto-ranks-'));

function modelOf({ box, steps }: Case): object {
  const [nx, ny, nz] = box.map((count) => Math.ceil(count / Number(values.shrink)));
  const [x, y] = [(WIDTH * nx) / 2, (WIDTH * ny) / 2];
  return {
    lobatto: 1,
    domain: { x: [0, 2 * x], y: [0, 2 * y], depth: WIDTH * nz },
    terrain: { hills: [{ x, y, height: WIDTH, width: x / 2 }] },
    frequency: 1,
    duration: (steps * STEP) / Number(values.shrink),
    layers: [{ vp: 6000, vs: 3464, rho: 2700, elements: nz }],
    mesh: { columns: [nx, ny] },
    boundaries: { sides: 'stacey', bottom: 'stacey' },
    time: { step: STEP },
    sources: [{ at: { x, y, depth: WIDTH }, force: { z: 1e12 } }],
    receivers: [{ name: 'L', line: { from: { x: 0, y }, to: { x: 2 * x, y }, count: 4 } }],
  };
}

function launch(ranks: number, ...args: string[]): string {
  const [program, ...words] = [...launcher, '-n', `${ranks}`, process.execPath, ...args];
  const { status, stdout, stderr, error } = spawnSync(program, words, { cwd: folder, encoding: 'utf8' });
  if (status !== 0) throw error ?? new Error(stderr);
  return stdout;
}

function compare(name: string, job: Case): void {
  writeFileSync(join(folder, 'model.json'), JSON.stringify(modelOf(job)));
  const run = (ranks: number): RunRecord =>
    JSON.parse(launch(ranks, CLI, 'run', 'model.json', '--out', 'out', '--json', ...job.flags.split(' '))) as RunRecord;
  const rounds = Array.from({ length: ROUNDS }, () => [run(1), run(2)]);
  console.log(`${name}: ${rounds[0][0].elements} elements on ${rounds[0][0].adapter}`);
  const [one, two] = [0, 1].map((at) => {
    const times = rounds.map((round) => (1000 * round[at].loopSeconds) / round[at].steps);
    const setup = median(rounds, (round) => round[at].setupSeconds)?.toFixed(1);
    console.log(`  -n ${at + 1}: ${times.map((ms) => ms.toFixed(2)).join(', ')} ms a step; set-up ${setup} s`);
    return median(times) as number;
  });
  const percent = ((100 * one) / two / (job.addsDevice ? 2 : 1)).toFixed(0);
  console.log(job.addsDevice ? `  efficiency ${percent} %` : `  ${percent} % of one rank's throughput`);
}

try {
  for (const name of positionals.length > 0 ? positionals : ['exchange', 'single', 'double']) {
    if (name === 'exchange') process.stdout.write(launch(2, join(import.meta.dirname, 'bench-exchange.ts')));
    else if (Object.hasOwn(CASES, name)) compare(name, CASES[name]);
    else throw new RangeError(`There is no part "${name}". Choose from exchange, ${Object.keys(CASES).join(', ')}.`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
