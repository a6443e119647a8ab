import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../../scripts/toolchain/system.ts';
import { workspace } from './command-line.ts';

const SECTIONS = readFileSync(join(ROOT, 'docs', 'tutorials.md'), 'utf8').split(/^## /m);

test.each([
  ['From a catalogue', ['seismograms/TU.FAR.mseed', 'seismograms/stations.xml']],
  [
    'A fault beside',
    [
      'valley/geotiff/peak-velocity.tif',
      'valley/seismograms/response-spectra.csv',
      'offsets/fringes.tif',
      'response/amplification-0.5Hz.tif',
    ],
  ],
  ['A line of shots', ['line/survey.segy']],
  ['Choosing a precision', ['study/precision.json']],
])('the commands of “%s” work as they are printed', { timeout: 1_800_000 }, async (title, files) => {
  const here = workspace();
  cpSync(join(ROOT, 'resources', 'tutorials'), here.path(), { recursive: true });
  const section = SECTIONS.find((text) => text.startsWith(title))!;
  for (const [, line] of section.matchAll(/^lobatto (.*)$/gm)) await here.succeed(line);
  expect(files.filter((name) => !existsSync(here.path(name)))).toEqual([]);
});
