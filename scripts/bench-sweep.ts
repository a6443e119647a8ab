// Measures the time that a survey of 100 shots spends outside the time loop. Arguments after the parts go to `lobatto sweep`.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Timing } from '../main/cli/sweep-runner.ts';
import { CLI } from './tasks/build.ts';

const [SHOTS, STATIONS, STEP, WIDTH] = [100, 240, 0.002, 16_000];

interface Survey {
  /** Elements along x and y. There are half as many down. */
  readonly side: number;
  readonly steps: number;
}

/** `whole` needs a GPU. The others each have one of its two sizes, and together show its overhead on any machine. */
const SURVEYS: Readonly<Record<string, Survey>> = {
  whole: { side: 64, steps: 3000 },
  mesh: { side: 64, steps: 2 },
  traces: { side: 4, steps: 3000 },
};

function modelOf({ side, steps }: Survey): object {
  const line = (y: number, count: number): object => ({ line: { from: { x: 2000, y }, to: { x: 14_000, y }, count } });
  return {
    lobatto: 1,
    domain: { x: [0, WIDTH], y: [0, WIDTH], depth: WIDTH / 2 },
    frequency: side / 16,
    duration: steps * STEP,
    layers: [{ vp: 6000, vs: 3464, rho: 2700, elements: side / 2 }],
    mesh: { columns: [side, side] },
    boundaries: { sides: 'stacey', bottom: 'stacey' },
    time: { step: STEP },
    sources: [{ at: { x: 2000, y: 7000 }, force: { z: -1e9 } }],
    receivers: [{ name: 'G', ...line(8000, STATIONS) }],
    sweep: [{ shots: line(7000, SHOTS) }],
  };
}

const args = process.argv.slice(2);
const named = args.filter((arg) => arg in SURVEYS);
const folder = mkdtempSync(join(tmpdir(), 'lobatto-sweep-'));
try {
  for (const name of named.length > 0 ? named : ['whole']) {
    writeFileSync(join(folder, 'survey.json'), JSON.stringify(modelOf(SURVEYS[name])));
    const command = [
      CLI,
      'sweep',
      'survey.json',
      '--out',
      name,
      '--json',
      ...args.filter((arg) => !named.includes(arg)),
    ];
    const began = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: folder, encoding: 'utf8' });
    const seconds = (performance.now() - began) / 1000;
    if (status !== 0) throw new Error(stderr);
    const { timing, runs } = JSON.parse(stdout) as {
      timing: Timing;
      runs: { adapter: string; setupSeconds: number }[];
    };
    const outside = seconds - timing.loopSeconds;
    console.log(
      `${name}, on ${runs[0].adapter}: ${seconds.toFixed(1)} s from command to SEG-Y, with ${timing.reusedSetups} set-ups reused.`,
      `Outside the time loop: ${((100 * outside) / seconds).toFixed(1)} %, or ${((1000 * outside) / SHOTS).toFixed(0)} ms a shot,`,
      `of which the first set-up is ${((1000 * runs[0].setupSeconds) / SHOTS).toFixed(0)} ms.`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
