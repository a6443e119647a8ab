import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RunRecord } from '../../core/solver/run-types.ts';

/** One station's traces on the times of its reference. */
export interface Overlay {
  readonly station: string;
  readonly quantity: string;
  readonly start: number;
  readonly interval: number;
  readonly components: readonly { name: string; ours: number[]; reference: number[] }[];
}

export interface Judgement {
  readonly verdict: 'pass' | 'MISS' | 'FAILED' | 'refused' | 'skipped';
  readonly note?: string;
  /** To the reference, as fractions: the worst station's, or each component's where the case is judged by those. */
  readonly misfits?: readonly number[];
  /** From the case that this one varies, in each component. */
  readonly changes?: readonly number[];
  /** The worst station. */
  readonly overlay?: Overlay;
}

/** All that the table and the plots need of one run, so that they can be made on another machine. */
export interface Result extends Judgement {
  readonly name: string;
  readonly kind: 'deck' | 'model';
  readonly tolerance: number;
  readonly run?: Pick<
    RunRecord,
    'backend' | 'precision' | 'adapter' | 'elements' | 'steps' | 'setupSeconds' | 'loopSeconds'
  >;
}

export const RESULTS_FILE = 'results.json';

export function readResults(folder: string): Result[] {
  const path = join(folder, RESULTS_FILE);
  return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as Result[]) : [];
}

export function writeResults(folder: string, results: readonly Result[]): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, RESULTS_FILE), `[\n${results.map((result) => JSON.stringify(result)).join(',\n')}\n]\n`);
}

export function executorOf({ backend, precision }: Pick<RunRecord, 'backend' | 'precision'>): string {
  return backend === 'cpu' && precision === 'single' ? 'simd' : backend;
}

/** The newest result of each case on each executor. One that never ran stands only while no later one follows it. */
export function newestResults(results: readonly Result[]): Result[] {
  const replaces = (later: Result, earlier: Result): boolean =>
    later.name === earlier.name && (!earlier.run || (!!later.run && executorOf(later.run) === executorOf(earlier.run)));
  return results.filter((result, at) => !results.slice(at + 1).some((later) => replaces(later, result)));
}

export function percents(fractions: readonly number[] | undefined): string {
  return fractions ? `${fractions.map((fraction) => Number((100 * fraction).toPrecision(2))).join(', ')} %` : '';
}
