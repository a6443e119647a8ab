import { mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectRefusal, workspace } from './command-line.ts';

function pulse(scale: number, interval: number, start = 0) {
  const times = Array.from({ length: Math.round(4 / interval) + 1 }, (_, n) => n * interval);
  return times.map((t) => `${start + t} ${scale * Math.exp(-4 * (t - 2) ** 2)}\n`).join('');
}

function twoSets(a: Record<string, string>, b: Record<string, string>) {
  const here = workspace();
  for (const [folder, files] of Object.entries({ a, b })) {
    mkdirSync(here.path(folder));
    for (const [name, text] of Object.entries(files)) here.write(`${folder}/${name}`, text);
  }
  return here;
}

test('measures components together, against B, across different sampling', async () => {
  const here = twoSets(
    { 'N.S.BXX.semv': pulse(3.5, 0.02), 'N.S.BXZ.semv': pulse(4, 0.02), 'N.EXTRA.BXZ.semv': pulse(1, 0.02) },
    { 'N.S.HXX.semv': pulse(3, 0.0125), 'N.S.HXZ.semv': pulse(4, 0.0125), 'N.LOST.HXZ.semv': pulse(1, 0.0125) },
  );
  expect(await here.json('compare a b')).toEqual({
    worst: expect.closeTo(0.5 / 5, 4),
    stations: [{ station: 'N.S', quantity: 'velocity', components: 2, coverage: 1, misfit: expect.closeTo(0.1, 4) }],
    onlyInA: [expect.stringContaining('N.EXTRA')],
    onlyInB: [expect.stringContaining('N.LOST')],
  });
  expect((await here.succeed('compare a b')).stdout).toMatch(/^N\.S +velocity +2 +100 % +10 %$/m);
});

test.each([
  ['station', { 'N.OTHER.BXZ.semv': pulse(1, 0.1) }],
  ['time', { 'N.S.BXZ.semv': pulse(1, 0.1, 100) }],
])('sets with no %s in common are refused, not said to agree', async (_, a) => {
  expectRefusal(await twoSets(a, { 'N.S.BXZ.semv': pulse(1, 0.1) }).lobatto('compare a b'), /nothing can be compared/);
});
