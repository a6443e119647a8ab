import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadTraces } from '../../main/io/trace-files.ts';
import type { Case } from './case.ts';
import { echoCases, ENDURANCE_CASE } from './edges.ts';
import { IMPORTED_CASE } from './imported.ts';
import { lambCase } from './lamb.ts';
import { loh1Cases, loh2Case, loh3Cases } from './loh.ts';

const BENCHMARKS: Readonly<Record<string, (folder: string) => Case | Case[]>> = {
  lamb: lambCase,
  loh1: loh1Cases,
  loh2: loh2Case,
  loh3: loh3Cases,
};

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

/** The small cases come first, and a case comes before those that vary it. */
export function findCases(root: string): Case[] {
  const benchmarks = join(root, 'benchmarks');
  return [
    ...decksIn(join(root, 'reference'), ''),
    ...decksIn(join(root, 'speed'), 'speed/'),
    ...decksIn(benchmarks, 'deck/'),
    ...Object.entries(BENCHMARKS).flatMap(([name, casesIn]) =>
      existsSync(join(benchmarks, name)) ? casesIn(join(benchmarks, name)) : [],
    ),
    ...echoCases(),
    ENDURANCE_CASE,
    IMPORTED_CASE,
  ].sort((a, b) => Number(b.small) - Number(a.small));
}
