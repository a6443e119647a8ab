import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { expectRefusal, MODEL, workspace } from './command-line.ts';

const BAD_MODELS: [string, string, RegExp][] = [
  ['a station outside the mesh', MODEL.replace('x: 600', 'x: 60000'), /model\.yaml:14: receivers\[1\].*outside/],
  ['a source under the floor', MODEL.replace('depth: 900', 'depth: 9000'), /model\.yaml:9: sources\[0\]/],
  ['vs too high for vp', MODEL.replace('vs: 2300', 'vs: 3900'), /model\.yaml:7: layers\[0\].*vp/],
  ['a time step past the limit', `${MODEL}time: { step: 0.2 }\n`, /model\.yaml:18: time\.step/],
  ['a misspelt key', MODEL.replace('frequency', 'frequncy'), /model\.yaml:4: .*frequncy.*frequency/],
  ['a cut-off file', MODEL.slice(0, MODEL.indexOf('depth: 900')), /model\.yaml:9/],
];

describe.each(['run model.yaml --out out', 'check model.yaml'])('%s', (command) => {
  test.each(BAD_MODELS)('refuses %s, naming the place', async (_, text, pattern) => {
    const here = workspace(text);
    expectRefusal(await here.lobatto(`${command} --backend cpu`), pattern);
    expect(readdirSync(here.path())).toEqual(['model.yaml']);
  });
});

test.each([
  ['', /Usage/],
  ['rnu', /unknown command 'rnu'/],
  ['run model.yaml', /--out/],
  ['run model.yaml --out out --fast', /unknown option '--fast'/],
  ['run model.yaml other.yaml --out out', /too many arguments/],
  ['run missing.yaml --out out', /missing\.yaml/],
  ['run model.yaml --out out --format csv,wav', /"wav".*specfem, csv/],
  ['run model.yaml --out out --backend cuda', /auto, gpu, cpu/],
  ['run model.yaml --out out --backend gpu --precision double', /Use --backend cpu/],
  ['run model.yaml --out out --backend cpu --precision half', /half cannot be had on the CPU.*Use single/],
  ['precision model.yaml --precision half', /--modes/],
  ['bench model.yaml --contractions', /its own models/],
  ['run model.yaml --out out --threads 0', /whole number from 1/],
  ['run model.yaml --out model.yaml', /is a file.*--out/],
  ['run model.yaml --out model.yaml/deeper', /cannot be written.*--out/],
  ['run model.yaml --out out --save model.yaml', /\.lobatto/],
  ['run model.yaml --out out --model A', /Leave --model out/],
  ['compare missing model.yaml', /missing/],
])('"lobatto %s" is refused and writes nothing', async (line, pattern) => {
  const here = workspace();
  expectRefusal(await here.lobatto(line), pattern);
  expect(readdirSync(here.path())).toEqual(['model.yaml']);
  expect(here.read('model.yaml')).toBe(MODEL);
});

test('a refused run leaves the results of an earlier one as they were', async () => {
  const here = workspace();
  await here.succeed('run model.yaml --out out --backend cpu');
  const earlier = here.report();
  here.write('model.yaml', `${MODEL}time: { step: 0.2 }\n`);
  expectRefusal(await here.lobatto('run model.yaml --out out --backend cpu'));
  expect(here.report()).toEqual(earlier);
  for (const file of earlier.files) expect(existsSync(here.path('out', file))).toBe(true);
});

test('control codes in a file do not reach the terminal', async () => {
  const here = workspace(MODEL.replace('Small box', '"Small\\e[2J box"'));
  const { stderr } = await here.succeed('run model.yaml --out out --backend cpu');
  expect(stderr).toContain('Small\uFFFD[2J box');
});
