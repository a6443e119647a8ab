// Measures a GPU on the models of the docs that need no outside file. Name some of its parts to run only those.
// Any other arguments are models or decks, which `start` and `plan` take in place of their own.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import type { HarmonicResult, StaticResult } from '../core/response/results.ts';
import type { Benchmark } from '../core/solver/measure/benchmark.ts';
import type { Plan } from '../core/solver/plan.ts';
import type { RunRecord } from '../core/solver/run-types.ts';
import { writeElasticCube } from './elastic-cube.ts';
import { CLI } from './tasks/build.ts';
import { ROOT } from './toolchain/system.ts';
import { IMPORTED_CASE } from './validation/imported.ts';

const REPORT_MEMORY = `process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))`;
const EDGE = 500;
const STEP = 0.005;

const folder = mkdtempSync(join(tmpdir(), 'lobatto-speed-'));
// As the installed command does.
process.env.NODE_COMPILE_CACHE = join(folder, 'compiled');

/** A half-space of cubes, with Stacey's faces, one earthquake and a square of stations. */
function halfSpace([columns, rows, levels]: readonly number[], steps: number, stationsAcross: number = 2): object {
  const [x, y, depth] = [columns, rows, levels].map((count) => EDGE * count);
  const grid = { x: [0.01 * x, 0.99 * x], y: [0.01 * y, 0.99 * y], count: [stationsAcross, stationsAcross] };
  return {
    lobatto: 1,
    domain: { x: [0, x], y: [0, y], depth },
    frequency: 2,
    duration: steps * STEP,
    time: { step: STEP },
    layers: [{ vp: 6000, vs: 3464, rho: 2700, elements: levels }],
    sources: [{ at: { x: 0.47 * x, y: 0.47 * y, depth: 0.3 * depth }, tensor: { xy: 1e16 } }],
    receivers: [{ name: 'G', grid }],
    boundaries: { sides: 'stacey', bottom: 'stacey' },
    mesh: { columns: [columns, rows] },
  };
}

function resource(kind: string, name: string): string {
  return join(ROOT, 'resources', kind, `${name}.yaml`);
}

function pathOf(model: object | string): string {
  if (typeof model === 'string') return model;
  writeFileSync(join(folder, 'model.json'), JSON.stringify(model));
  return join(folder, 'model.json');
}

function written(name: string): unknown {
  return JSON.parse(readFileSync(join(folder, 'out', name), 'utf8'));
}

function lobatto(
  command: string,
  model: object | string,
  ...flags: string[]
): { stdout: string; seconds: number; peak: number } {
  const path = pathOf(model);
  const began = performance.now();
  const words = ['--import', `data:text/javascript,${REPORT_MEMORY}`, CLI, command, path, '--backend', 'gpu', ...flags];
  const { status, stdout, stderr } = spawnSync(process.execPath, words, { cwd: folder, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  return { stdout, seconds: (performance.now() - began) / 1000, peak: 1024 * Number(/peak (\d+)/.exec(stderr)?.[1]) };
}

function bench(name: string, model: object | string): void {
  const { stdout, peak } = lobatto('bench', model, '--json');
  const [result] = (JSON.parse(stdout) as { results: Benchmark[] }).results;
  const { elements, secondsPerStep, setupSeconds, deviceBytes, variant } = result;
  console.log(
    `${name}: ${elements} elements, ${variant}; set-up ${setupSeconds.toFixed(2)} s, ${(1e6 * secondsPerStep).toFixed(1)} µs a step, ` +
      `${((1e9 * secondsPerStep) / elements).toFixed(2)} ns an element; ` +
      `${Math.round(deviceBytes / elements)} bytes an element on the device and ${Math.round(peak / 1e6)} MB on the host`,
  );
}

function run(name: string, model: object | string): void {
  const { seconds, peak } = lobatto('run', model, '--out', 'out', '--format', 'segy');
  const record = written('run.json') as RunRecord;
  const { elements, steps, setupSeconds, loopSeconds, deviceBytes } = record;
  console.log(
    `${name}: ${elements} elements, ${steps} steps; set-up ${setupSeconds.toFixed(2)} s, loop ${loopSeconds.toFixed(2)} s ` +
      `(${((1e9 * loopSeconds) / steps / elements).toFixed(2)} ns an element and step), ${seconds.toFixed(1)} s in all; ` +
      `${Math.round(deviceBytes / elements)} bytes an element on the device and ${Math.round(peak / elements)} on the host`,
  );
}

/** A buried thrust in a half-space, on a mesh so fine that it has ten million unknowns. */
function solveFault(): void {
  const fault = { strike: 20, dip: 30, rake: 90, length: 12_000, width: 8000, slip: 1 };
  const sources = [{ at: { x: 30_000, y: 30_000, depth: 2000 }, fault }];
  const model = { ...halfSpace([120, 120, 40], 1000), sources, static: { refinement: 4.6 } };
  for (const precision of ['refined', 'quasi-double']) {
    const { seconds } = lobatto('static', model, '--out', 'out', '--format', 'geotiff', '--precision', precision);
    const { setupSeconds, solveSeconds, solve } = written('static.json') as StaticResult;
    console.log(
      `static, ${precision}: ${solve.unknowns} unknowns to ${solve.residual.toExponential(1)} in ${solve.iterations} iterations; ` +
        `set-up ${setupSeconds.toFixed(1)} s, solve ${solveSeconds.toFixed(1)} s, ${seconds.toFixed(1)} s in all`,
    );
  }
}

/** A run is stopped once it says that it is set up, since its first step comes next. */
async function secondsToFirstStep(path: string): Promise<number> {
  const began = performance.now();
  const child = spawn(process.execPath, [CLI, 'run', path, '--backend', 'gpu', '--out', 'out'], { cwd: folder });
  const closed = once(child, 'close');
  let said = '';
  for await (const text of child.stderr) {
    said += String(text);
    if (!said.includes('Set-up took')) continue;
    const seconds = (performance.now() - began) / 1000;
    child.kill('SIGKILL');
    await closed;
    return seconds;
  }
  throw new Error(said);
}

async function timeStart(model: object | string): Promise<void> {
  const path = pathOf(model);
  // A whole run tunes the card, and leaves Node's compiled code behind, as one that is killed does not.
  lobatto('run', path, '--out', 'out');
  const times: string[] = [];
  while (times.length < 5) times.push((await secondsToFirstStep(path)).toFixed(2));
  console.log(`start, ${basename(path)}: ${times.join(', ')} s to the first step`);
}

function comparePlan(model: object | string): void {
  const plan = JSON.parse(lobatto('check', model, '--backend', 'auto', '--json').stdout) as Required<Plan>;
  const record = (): RunRecord => {
    lobatto('run', model, '--backend', 'auto', '--out', 'out', '--format', 'segy');
    return written('run.json') as RunRecord;
  };
  const first = record();
  // A card's first run may have to tune it, or wait for its driver to compile.
  const { adapter, setupSeconds, loopSeconds } = first.backend === 'gpu' ? record() : first;
  const error = 100 * (plan.expectedSeconds / (setupSeconds + loopSeconds) - 1);
  console.log(
    `plan, ${basename(pathOf(model))} on ${adapter}: ${plan.expectedSeconds.toFixed(2)} s with ${plan.meshSeconds.toFixed(2)} for the mesh; ` +
      `set-up ${setupSeconds.toFixed(2)} s (${first.setupSeconds.toFixed(2)} at first), loop ${loopSeconds.toFixed(2)} s; ${error.toFixed(0)} % over`,
  );
}

/** The default spacing is a minute or more, so a shorter run is made to write more often and the cost of one is given. */
function timeCheckpoints(): void {
  const every = 4;
  lobatto('run', halfSpace([100, 100, 50], 7500), '--out', 'out', '--checkpoint-every', String(every));
  const { loopSeconds, checkpointSeconds, elements } = written('run.json') as Required<RunRecord>;
  console.log(
    `checkpoints: ${elements} elements, every ${every} s; ${checkpointSeconds.toFixed(2)} s beside a loop of ${loopSeconds.toFixed(1)} s`,
  );
}

function solveValley(): void {
  for (const method of ['transform', 'gmres']) {
    lobatto('harmonic', resource('benchmarks', 'ringing-valley'), '--out', 'out', '--method', method);
    const { setupSeconds, solveSeconds } = written('harmonic.json') as HarmonicResult;
    console.log(`harmonic, ${method}: set-up ${setupSeconds.toFixed(1)} s, solve ${solveSeconds.toFixed(1)} s`);
  }
}

const PARTS: Readonly<Record<string, (inputs: readonly string[]) => void | Promise<void>>> = {
  async start(inputs): Promise<void> {
    for (const model of inputs.length > 0 ? inputs : [halfSpace([64, 64, 32], 2000)]) await timeStart(model);
  },
  plan(inputs): void {
    const examples = ['basin', 'hill', 'marine-shot', 'volcano'].map((name) => resource('examples', name));
    const own = [...examples, resource('benchmarks', 'loh1'), halfSpace([100, 100, 50], 1000)];
    for (const model of inputs.length > 0 ? inputs : own) comparePlan(model);
  },
  checkpoints: timeCheckpoints,
  harmonic: solveValley,
  small: () => bench('small', halfSpace([20, 10, 10], 1000)),
  receivers(): void {
    for (const across of [2, 100]) {
      bench(`${across ** 2} receivers`, halfSpace([64, 64, 32], 4000, across));
      run(`${across ** 2} receivers`, halfSpace([64, 64, 32], 4000, across));
    }
  },
  imported(): void {
    for (const [name, write] of Object.entries(IMPORTED_CASE.files ?? {})) writeFileSync(join(folder, name), write());
    bench('imported', IMPORTED_CASE.input);
  },
  coarsened(): void {
    const layers = [
      { thickness: 1500, vp: 2000, vs: 1000, rho: 2200 },
      { thickness: 4000, vp: 4000, vs: 2000, rho: 2600 },
      { vp: 7000, vs: 4000, rho: 3000 },
    ];
    bench('coarsened', { ...halfSpace([64, 64, 40], 1000), layers, mesh: undefined, time: undefined });
  },
  loh1: () => run('LOH.1', resource('benchmarks', 'loh1')),
  static: solveFault,
  matrix(): void {
    writeElasticCube(join(folder, 'cube.mtx'), 70);
    console.log(lobatto('bench', join(folder, 'cube.mtx')).stdout);
  },
  sizes(): void {
    bench('small', halfSpace([46, 46, 24], 1000));
    bench('middling', halfSpace([100, 100, 50], 1000));
    bench('large', halfSpace([216, 216, 108], 1000));
  },
};

try {
  const args = process.argv.slice(2);
  const named = args.filter((arg) => arg in PARTS);
  if (args.length > 0 && named.length === 0) throw new Error(`Name a part: ${Object.keys(PARTS).join(', ')}.`);
  const inputs = args.filter((arg) => !named.includes(arg)).map((path) => resolve(process.env.INIT_CWD ?? '.', path));
  for (const [name, measure] of Object.entries(PARTS))
    if (args.length === 0 || named.includes(name)) await measure(inputs);
} finally {
  rmSync(folder, { recursive: true });
}
