import { expect, test } from 'vitest';
import { expectRefusal, rowsOf, workspace } from './command-line.ts';

const SOIL = { thickness: 100, vs: 400, rho: 1800 };
const ROCK = { vs: 1200, rho: 2400 };

const COLUMN = `lobatto: 1
name: Column
domain: { x: [-100, 100], y: [-100, 100], depth: 400 }
frequency: 1.2
duration: 4
layers:
  - { thickness: ${SOIL.thickness}, vp: 800, vs: ${SOIL.vs}, rho: ${SOIL.rho} }
  - { vp: 2200, vs: ${ROCK.vs}, rho: ${ROCK.rho} }
sources: [{ planeWave: { wave: S, motion: outcrop, quantity: displacement } }]
receivers: [{ name: TOP, at: { x: 0, y: 0 } }]
harmonic: { frequencies: [0.5, 1] }
`;

/** Of one elastic layer on a half-space, over the rock's outcrop. */
function amplification(frequency: number) {
  const phase = (2 * Math.PI * frequency * SOIL.thickness) / SOIL.vs;
  return 1 / Math.hypot(Math.cos(phase), ((SOIL.rho * SOIL.vs) / (ROCK.rho * ROCK.vs)) * Math.sin(phase));
}

test.each([
  ['', [0.5, 1]],
  ['--method gmres --frequencies 1', [1]],
  ['--frequencies 0.4:0.8:0.4 --precision single', [0.4, 0.8]],
])('harmonic %s gives a soil layer’s amplification, in a table and on maps', async (flags, frequencies) => {
  const here = workspace(COLUMN);
  const record = await here.json(`harmonic model.yaml --backend cpu --out out ${flags}`);
  const [heading, ...rows] = rowsOf(here.read('out/response.csv'));
  expect(rows.map((row) => Number(row[2]))).toEqual(frequencies);
  for (const [index, frequency] of frequencies.entries()) {
    for (const column of ['east_amplitude', 'amplification'])
      expect(Math.abs(Number(rows[index][heading.indexOf(column)]) / amplification(frequency) - 1)).toBeLessThan(0.02);
  }
  expect(record).toMatchObject({ status: 'done', method: flags.includes('gmres') ? 'gmres' : 'transform' });
  expect(record.files.filter((name: string) => name.endsWith('.tif'))).toHaveLength(frequencies.length);
});

test.each([
  ['--frequencies 0.5,fast', /"fast" is not a frequency/],
  ['--frequencies 3', /3 Hz is above the 1.2 Hz/],
  ['--precision refined', /a transform has none.*--method gmres/],
])('harmonic %s is refused', async (flags, pattern) => {
  expectRefusal(await workspace(COLUMN).lobatto(`harmonic model.yaml --out out ${flags}`), pattern);
});
