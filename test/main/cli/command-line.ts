import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT } from '../../../scripts/toolchain/system.ts';
import { scratchFolder } from '../../support/scratch.ts';

/** Small enough to run in a blink. Tests count on its line numbers. */
export const MODEL = `lobatto: 1
name: Small box
domain: { x: [0, 3000], y: [0, 3000], depth: 2000 }
frequency: 1
duration: 2
layers:
  - { vp: 4000, vs: 2300, rho: 2500, elements: 2 }
sources:
  - at: { x: 1400, y: 1300, depth: 900 }
    force: { x: 1.0e12, z: 2.0e12 }
    pulse: { shape: gaussian, sigma: 0.2, centre: 0.8 }
receivers:
  - { name: A, at: { x: 2200, y: 1900 } }
  - { name: B, at: { x: 600, y: 2400, depth: 300 } }
record: [displacement, velocity]
mesh: { columns: [3, 3] }
boundaries: { sides: stacey, bottom: stacey }
`;

export interface Result {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Starts a program and gathers what it prints. */
export function startProgram(args: string[], cwd: string, env: NodeJS.ProcessEnv = {}, launcher: string[] = []) {
  const [program, ...words] = [...launcher, process.execPath, ...args];
  const child = spawn(program, words, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => (output[name] += text));
  }
  const result = new Promise<Result>((resolve) => child.on('close', (status) => resolve({ status, ...output })));
  const said = (pattern: RegExp) =>
    expect.poll(() => output.stderr, { timeout: 120_000, interval: 20 }).toMatch(pattern);
  return { child, result, said };
}

/** A scratch folder holding model.yaml, in which `lobatto` is run just as `npm run -s lobatto` would run it. */
export function workspace(model = MODEL) {
  const [folder, cache] = [scratchFolder(), scratchFolder()];
  const path = (...names: string[]) => join(folder, ...names);
  const write = (name: string, text: string) => writeFileSync(path(name), text);
  const read = (name: string) => readFileSync(path(name), 'utf8');
  const start = (line: string | string[], env: NodeJS.ProcessEnv = {}, launcher?: string[]) => {
    const args = typeof line === 'string' ? line.split(' ').filter(Boolean) : line;
    return startProgram(
      [join(ROOT, 'scripts', 'launch.js'), 'lobatto', ...args],
      ROOT,
      {
        INIT_CWD: folder,
        LOBATTO_CACHE: cache,
        ...env,
      },
      launcher,
    );
  };
  const lobatto = (line: string | string[], env?: NodeJS.ProcessEnv) => start(line, env).result;
  const succeed = async (line: string | string[]) => {
    const result = await lobatto(line);
    expect(result.status, result.stderr).toBe(0);
    return result;
  };
  write('model.yaml', model);
  return {
    path,
    write,
    read,
    start,
    lobatto,
    succeed,
    json: async (line: string) => JSON.parse((await succeed(`${line} --json`)).stdout),
    report: (out = 'out') => JSON.parse(read(join(out, 'run.json'))),
  };
}

export function expectRefusal({ status, stdout, stderr }: Result, ...patterns: RegExp[]) {
  expect(status, stderr).toBe(2);
  expect(stdout).toBe('');
  expect(stderr).not.toMatch(/^\s+at .*:\d+:\d+/m);
  for (const pattern of patterns) expect(stderr).toMatch(pattern);
}

/** The cells of a table in which none is quoted. */
export function rowsOf(text: string) {
  return text
    .trim()
    .split('\n')
    .map((line) => line.split(','));
}
