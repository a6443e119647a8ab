import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DeviceInfo, RunRecord } from '../../core/solver/run-types.ts';
import { loadTraces } from '../../main/io/trace-files.ts';
import type { Case } from './case.ts';
import { judge } from './judge.ts';
import type { Judgement, Overlay, Result } from './results.ts';

function call(cli: string, args: readonly string[]): SpawnSyncReturns<string> {
  return spawnSync(process.execPath, [cli, ...args], { encoding: 'utf8', maxBuffer: Infinity });
}

export function listDevices(cli: string): DeviceInfo[] {
  const { status, stdout, stderr } = call(cli, ['devices', '--json']);
  if (status !== 0) throw new Error(`${cli} could not list the devices:\n${stderr}`);
  return JSON.parse(stdout) as DeviceInfo[];
}

/** Only a refusal that names what is not supported is excused. */
function unfinished({ status, signal, stderr }: SpawnSyncReturns<string>): Judgement {
  const unsupported = [...stderr.matchAll(/: ([^:\n]+) (?:is|are) not supported\./g)].map(([, what]) => what);
  if (status === 2 && unsupported.length) return { verdict: 'refused', note: unsupported.join('; ') };
  return { verdict: 'FAILED', note: `exit ${status ?? signal}: ${stderr.trim().split('\n').at(-1)}` };
}

/** Gives `work` the case's input as a path, and a folder that lasts as long as it does. */
function withInput(
  { name, input, tolerance }: Case,
  work: (path: string, scratch: string) => Judgement & Pick<Result, 'run'>,
): Result {
  const scratch = mkdtempSync(join(tmpdir(), 'lobatto-validate-'));
  try {
    const path = typeof input === 'string' ? input : join(scratch, 'model.json');
    if (path !== input) writeFileSync(path, JSON.stringify(input));
    return { name, kind: path === input ? 'deck' : 'model', tolerance, ...work(path, scratch) };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

export function runCase(cli: string, chosen: Case, device: string, base: Overlay | undefined): Result {
  return withInput(chosen, (input, out) => {
    const result = call(cli, ['run', input, '--out', out, '--backend', device, '--format', 'specfem']);
    if (result.status !== 0) return unfinished(result);
    const record = JSON.parse(readFileSync(join(out, 'run.json'), 'utf8')) as RunRecord;
    const { backend, adapter, elements, steps, setupSeconds, loopSeconds } = record;
    const run = { backend, adapter, elements, steps, setupSeconds, loopSeconds };
    return { run, ...judge(chosen, loadTraces(out), chosen.reference(record), base) };
  });
}

/** For a case that is too large to run here: whether it would be accepted. */
export function checkCase(cli: string, chosen: Case): Result {
  return withInput(chosen, (input) => {
    const result = call(cli, ['check', input, '--backend', 'cpu']);
    return result.status === 0 ? { verdict: 'skipped', note: 'needs a hardware GPU, or name it' } : unfinished(result);
  });
}
