import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Recording } from '../../core/formats/trace-text.ts';
import type { DeviceInfo, RunRecord } from '../../core/solver/run-types.ts';
import { loadTraces } from '../../main/io/trace-files.ts';
import type { Case, ModelFile } from './case.ts';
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
  { name, input, files = {}, tolerance }: Case,
  work: (path: string, scratch: string) => Judgement & Pick<Result, 'run'>,
): Result {
  const scratch = mkdtempSync(join(tmpdir(), 'lobatto-validate-'));
  try {
    const path = typeof input === 'string' ? input : join(scratch, 'model.json');
    if (path !== input) writeFileSync(path, JSON.stringify(input));
    for (const [file, text] of Object.entries(files)) writeFileSync(join(scratch, file), text());
    return { name, kind: path === input ? 'deck' : 'model', tolerance, ...work(path, scratch) };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

export function runCase(cli: string, chosen: Case, device: DeviceInfo, base: Overlay | undefined): Result {
  return withInput(chosen, (input, out) => {
    const runInto = (folder: string, path: string): SpawnSyncReturns<string> =>
      call(cli, [
        'run',
        path,
        '--out',
        folder,
        '--backend',
        device.backend,
        '--precision',
        device.precision,
        '--format',
        'specfem',
      ]);
    const runOther = (model: ModelFile): Recording[] => {
      const [path, folder] = [join(out, 'other.json'), join(out, 'other')];
      writeFileSync(path, JSON.stringify(model));
      const { status, stderr } = runInto(folder, path);
      if (status !== 0) throw new Error(`The reference of ${chosen.name} did not run:\n${stderr}`);
      return loadTraces(folder);
    };
    const result = runInto(out, input);
    if (result.status !== 0) return unfinished(result);
    const record = JSON.parse(readFileSync(join(out, 'run.json'), 'utf8')) as RunRecord;
    const { backend, precision, adapter, elements, steps, setupSeconds, loopSeconds } = record;
    const run = { backend, precision, adapter, elements, steps, setupSeconds, loopSeconds };
    const traces = loadTraces(out);
    return { run, ...judge(chosen, traces, chosen.reference?.(record, runOther) ?? traces, base) };
  });
}

/** For a case that is too large to run here: whether it would be accepted. */
export function checkCase(cli: string, chosen: Case): Result {
  return withInput(chosen, (input) => {
    const result = call(cli, ['check', input, '--backend', 'cpu']);
    return result.status === 0 ? { verdict: 'skipped', note: 'needs a hardware GPU, or name it' } : unfinished(result);
  });
}
