// Measures how the command line's time and memory grow with a job, and what checkpoints cost.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { RunRecord } from '../core/solver/run-types.ts';
import { CLI } from './tasks/build.ts';

interface Job {
  /** Elements along x, of a box that is 10 by 10 across. */
  readonly length: number;
  readonly steps: number;
  readonly stations: number;
  readonly sources: number;
}

const SMALL: Job = { length: 2, steps: 500, stations: 10, sources: 1 };
const STEP = 0.005;
const GROWTHS: readonly (readonly [string, keyof Job, Partial<Job>])[] = [
  ['elements', 'length', { length: 200, steps: 100 }],
  ['stations', 'stations', { stations: 2000, steps: 2000 }],
  ['samples', 'steps', { stations: 1000, steps: 4000 }],
  ['sources', 'sources', { sources: 2000 }],
];
const REPORT_MEMORY = `process.on('exit', () => console.log(process.resourceUsage().maxRSS))`;

const folder = mkdtempSync(join(tmpdir(), 'lobatto-scale-'));

function modelOf({ length, steps, stations, sources }: Job): object {
  return {
    lobatto: 1,
    domain: { x: [0, 500 * length], y: [0, 5000], depth: 5000 },
    frequency: 1,
    duration: steps * STEP,
    layers: [{ vp: 6000, vs: 3464, rho: 2700, elements: 10 }],
    mesh: { columns: [length, 10] },
    boundaries: { sides: 'stacey', bottom: 'stacey' },
    time: { step: STEP },
    sources: Array.from({ length: sources }, (_, n) => ({
      at: { x: 400, y: 500 + (4000 * n) / sources, depth: 2200 },
      force: { z: 1e12 },
    })),
    receivers: [{ name: 'L', line: { from: { x: 100, y: 0 }, to: { x: 900, y: 5000 }, count: stations } }],
  };
}

/** Gives its time and its greatest resident memory. */
function lobatto(...args: string[]): string {
  const began = performance.now();
  const command = ['--import', `data:text/javascript,${REPORT_MEMORY}`, CLI, ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: folder, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  // Threads report too.
  const kilobytes = Math.max(...(stdout.match(/^\d+$/gm) ?? []).map(Number));
  return `${((performance.now() - began) / 1000).toFixed(1)} s, ${(kilobytes / 1000).toFixed(0)} MB`;
}

function run(job: Job, ...more: string[]): string {
  for (const name of ['out', 'exported', 'study.lobatto']) rmSync(join(folder, name), { recursive: true, force: true });
  writeFileSync(join(folder, 'model.json'), JSON.stringify(modelOf(job)));
  return lobatto('run', 'model.json', '--out', 'out', '--format', 'segy', ...more, ...process.argv.slice(2));
}

try {
  for (const [name, key, usual] of GROWTHS) {
    for (const factor of [1, 10]) {
      const job = { ...SMALL, ...usual, [key]: factor * (usual[key] ?? 0) };
      const ran = run(job, '--save', 'study.lobatto');
      const exported = ['out', 'study.lobatto'].map((from) => {
        rmSync(join(folder, 'exported'), { recursive: true, force: true });
        return `export of ${from} ${lobatto('export', from, '--format', 'mseed', '--out', 'exported')}`;
      });
      console.log(`${name} x${factor} ${JSON.stringify(job)}: run ${ran}; ${exported.join('; ')}`);
    }
  }
  run({ ...SMALL, length: 1000, steps: 1800 });
  const record = JSON.parse(readFileSync(join(folder, 'out', 'run.json'), 'utf8')) as RunRecord;
  const { checkpointSeconds = 0, loopSeconds, elements } = record;
  console.log(`checkpoints of ${elements} elements: ${checkpointSeconds.toFixed(2)} s of ${loopSeconds.toFixed(0)} s`);
} finally {
  rmSync(folder, { recursive: true });
}
