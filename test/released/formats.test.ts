// Each folder is what a user of one format version might have stored. Add one with each version, and edit none.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { MIGRATIONS } from '../../main/store/migrations.ts';
import { workspace } from '../main/cli/command-line.ts';
import { openProject } from '../main/store/fixtures.ts';
import { contentsOf } from './contents.ts';

describe.each(MIGRATIONS.map((_, index) => `format-${index + 1}`))('%s', (name) => {
  function copy() {
    const here = workspace();
    cpSync(join(import.meta.dirname, name), here.path(), { recursive: true });
    return here;
  }

  test('the project opens whole', async () => {
    const here = copy();
    const expected = JSON.parse(readFileSync(here.path('contents.json'), 'utf8'));
    expect(expected.runs.length).toBeGreaterThan(1);
    expect(await contentsOf(openProject(here.path('study.lobatto')))).toMatchObject(expected);
  });

  test('the model file gives the traces that the project holds', async () => {
    const here = copy();
    await here.succeed('run model.yaml --out now --backend cpu --precision single');
    await here.succeed('export study.lobatto --run 1 --format csv --out then');
    const { worst, stations, onlyInB } = await here.json('compare now then');
    expect(worst).toBeLessThan(1e-3);
    expect([stations.length, onlyInB]).toEqual([6, []]);
  });
});
