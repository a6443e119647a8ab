import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import {
  cmt,
  CMT,
  MESH,
  meshFile,
  PAR,
  parFile,
  sampleDeck,
  STATIONS,
  type Files,
} from '../../core/formats/specfem/sample-deck.ts';
import { expectRefusal, workspace } from './command-line.ts';

function withDeck(changes: Files) {
  const here = workspace();
  for (const [name, content] of Object.entries(sampleDeck(changes))) {
    mkdirSync(dirname(here.path('deck', name)), { recursive: true });
    writeFileSync(here.path('deck', name), content ?? '');
  }
  return here;
}

test("a SPECFEM3D folder keeps its own steps, and gets SPECFEM3D's files", async () => {
  const here = withDeck({ [PAR]: parFile({ NSTEP: 30 }) });
  expect(await here.json('run deck --out out --backend cpu')).toMatchObject({ elements: 120, steps: 30, dt: 0.01 });
  const names = readdirSync(here.path('out', 'seismograms')).sort();
  expect(names).toEqual(['A', 'B'].flatMap((station) => [...'XYZ'].map((axis) => `XX.${station}.HX${axis}.semd`)));
  expect(here.read(`out/seismograms/${names[0]}`).trim().split('\n')).toHaveLength(30);
});

test.each<[string, Files, RegExp]>([
  ['a station outside the mesh', { [STATIONS]: 'A XX 1900 2300 0 0\nB XX 400 15000 0 0\n' }, /STATIONS:2/],
  ['a source under the floor', { [CMT]: cmt({ depth: 63 }) }, /CMTSOLUTION:\d/],
  ['vs too high for vp', { [MESH]: meshFile({}, ['1 2500 3400 3300 9999 9999 0 2']) }, /Mesh_Par_file:16/],
  ['a time step past the limit', { [PAR]: parFile({ DT: 0.1 }) }, /Par_file:5: DT/],
  ['a misspelt key', { [PAR]: parFile().replace('NSTEP', 'NSTPE') }, /Par_file.*NSTEP/],
  ['a cut-off file', { [CMT]: cmt().split('Mpp')[0] }, /CMTSOLUTION/],
  ['a setting that is not supported', { [PAR]: parFile({ SIMULATION_TYPE: 3 }) }, /Par_file:1: SIMULATION_TYPE/],
])('%s is refused by its place in the folder', async (_, changes, pattern) => {
  const here = withDeck(changes);
  expectRefusal(await here.lobatto('run deck --out out --backend cpu'), /deck.DATA/, pattern);
  expect(existsSync(here.path('out'))).toBe(false);
});
