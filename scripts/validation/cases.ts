import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSampleTable, type Recording } from '../../core/formats/trace-text.ts';
import type { RunRecord } from '../../core/solver/run-types.ts';
import { loadTraces } from '../../main/io/trace-files.ts';

export interface Case {
  readonly name: string;
  readonly input: string;
  /** Whether a processor or a software adapter runs it in about a minute. */
  readonly small: boolean;
  /** The largest misfit allowed at a station, as a fraction. */
  readonly tolerance: number;
  readonly reference: (run: RunRecord) => Recording[];
}

const LAMB_MODEL = join(import.meta.dirname, '..', '..', 'resources', 'examples', 'lamb.yaml');

/** An absorbing layer is each program's own, and so, to a lesser degree, is a fit to Q. */
function deckTolerance(deck: string): number {
  const settings = readFileSync(join(deck, 'DATA', 'Par_file'), 'utf8');
  const isOn = (key: string): boolean => new RegExp(`^\\s*${key}\\s*=\\s*\\.?t`, 'im').test(settings);
  return isOn('PML_CONDITIONS') ? 0.03 : isOn('ATTENUATION') ? 0.005 : 0.001;
}

function decksIn(folder: string, prefix: string): Case[] {
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  return names
    .filter((name) => existsSync(join(folder, name, 'REF_SEIS')))
    .map((name) => ({
      name: prefix + name,
      input: join(folder, name),
      small: name.startsWith('small-'),
      tolerance: deckTolerance(join(folder, name)),
      reference: () => loadTraces(join(folder, name, 'REF_SEIS')),
    }));
}

/** The tables hold radial, transverse and downward displacement, by distance from a force at the origin. */
function exactLamb(folder: string, { receivers }: RunRecord): Recording[] {
  return receivers.flatMap(({ network, name, position: [x, y] }) => {
    const distance = Math.hypot(x, y);
    const text = readFileSync(join(folder, `exact_r${Number(distance.toFixed(3))}.txt`), 'utf8');
    const { start, interval, columns } = readSampleTable(text, 4, 'a time and three displacements');
    const [radial, , down] = columns;
    const outwards = (along: number): Float64Array => radial.map((value) => (value * along) / distance);
    return [outwards(x), outwards(y), down.map((value) => -value)].map((values, component): Recording => ({
      station: `${network}.${name}`,
      quantity: 'displacement',
      component,
      start,
      interval,
      values,
    }));
  });
}

/** The small cases come first. */
export function findCases(root: string): Case[] {
  const cases = [...decksIn(join(root, 'reference'), ''), ...decksIn(join(root, 'speed'), 'speed/')];
  const lamb = join(root, 'benchmarks', 'lamb');
  if (existsSync(lamb)) {
    const reference = (run: RunRecord): Recording[] => exactLamb(lamb, run);
    cases.push({ name: 'lamb', input: LAMB_MODEL, small: false, tolerance: 0.01, reference });
  }
  return cases.sort((a, b) => Number(b.small) - Number(a.small));
}
