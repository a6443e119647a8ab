import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Recording } from '../../core/formats/trace-text.ts';
import type { DeviceInfo, RunRecord } from '../../core/solver/run-types.ts';
import { compareTraces, type StationMisfit } from '../../main/io/compare-traces.ts';
import { loadTraces } from '../../main/io/trace-files.ts';
import type { Case } from './cases.ts';

export interface Outcome {
  readonly verdict: 'pass' | 'MISS' | 'FAILED' | 'refused' | 'skipped';
  readonly note?: string;
  readonly worst?: StationMisfit;
  readonly run?: RunRecord;
}

/** A run whose step is its own may end within a step of the reference. */
const LEAST_COVERAGE = 0.995;

function call(cli: string, args: readonly string[]): SpawnSyncReturns<string> {
  return spawnSync(process.execPath, [cli, ...args], { encoding: 'utf8', maxBuffer: Infinity });
}

export function listDevices(cli: string): DeviceInfo[] {
  const { status, stdout, stderr } = call(cli, ['devices', '--json']);
  if (status !== 0) throw new Error(`${cli} could not list the devices:\n${stderr}`);
  return JSON.parse(stdout) as DeviceInfo[];
}

/** Only a refusal that names what is not supported is excused. */
function unfinished({ status, signal, stderr }: SpawnSyncReturns<string>): Outcome {
  const unsupported = [...stderr.matchAll(/: ([^:\n]+) (?:is|are) not supported\./g)].map(([, what]) => what);
  if (status === 2 && unsupported.length) return { verdict: 'refused', note: unsupported.join('; ') };
  return { verdict: 'FAILED', note: `exit ${status ?? signal}: ${stderr.trim().split('\n').at(-1)}` };
}

export function judgeTraces(traces: readonly Recording[], reference: readonly Recording[], tolerance: number): Outcome {
  const { stations, missing } = compareTraces(traces, reference);
  if (missing.length) return { verdict: 'MISS', note: `no ${missing[0].quantity} at ${missing[0].station}` };
  const worst = stations.reduce((most, station) => (station.misfit > most.misfit ? station : most));
  const short = stations.find(({ coverage }) => coverage < LEAST_COVERAGE);
  if (short) return { verdict: 'MISS', worst, note: `${short.station} does not span the reference` };
  return { verdict: stations.every(({ misfit }) => misfit <= tolerance) ? 'pass' : 'MISS', worst };
}

export function runCase(cli: string, { input, reference, tolerance }: Case, backend: string): Outcome {
  const out = mkdtempSync(join(tmpdir(), 'lobatto-validate-'));
  try {
    const result = call(cli, ['run', input, '--out', out, '--backend', backend, '--format', 'specfem']);
    if (result.status !== 0) return unfinished(result);
    const run = JSON.parse(readFileSync(join(out, 'run.json'), 'utf8')) as RunRecord;
    return { ...judgeTraces(loadTraces(out), reference(run), tolerance), run };
  } finally {
    rmSync(out, { recursive: true });
  }
}

/** For a case that is too large to run here: whether it would be accepted. */
export function checkCase(cli: string, { input }: Case): Outcome {
  const result = call(cli, ['check', input, '--backend', 'cpu']);
  return result.status === 0 ? { verdict: 'skipped', note: 'needs a hardware GPU, or name it' } : unfinished(result);
}
