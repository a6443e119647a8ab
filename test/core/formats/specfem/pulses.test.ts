import { expect, test } from 'vitest';
import { sourceHistory } from '../../../../core/model/pulse.ts';
import type { Model } from '../../../../core/model/schema.ts';
import { cmt, CMT, force, FORCE, PAR, parFile, read, refusal } from './sample-deck.ts';

const { PI, exp, sqrt, sin, cos } = Math;

/** The size of a force, or the share of a moment, at a step. */
function history(model: Model, index: number, step: number) {
  const source = model.sources[index];
  const size = source.force ? source.force.x / 6 : 1;
  return size * sourceHistory(source, model)((model.time?.start ?? 0) + step * 0.01);
}

const forces = (text: string, keys = {}) => ({
  [PAR]: parFile({ USE_FORCE_POINT_SOURCE: true, ...keys }),
  [FORCE]: text,
});

const [h, w, omega] = [0.5, 0.5 / 1.628, 4 * PI];

test.each<[number, number, (t: number) => number]>([
  [0, -0.75, (t) => exp(-((t / w) ** 2)) / (w * sqrt(PI))],
  [1, -2.4, (t) => (1 - 2 * (PI * h * t) ** 2) * exp(-((PI * h * t) ** 2))],
  [3, 0, (t) => (sin(omega * t) * (1 - cos((PI * t) / 200))) / 2],
  [4, -0.75, (t) => (sqrt(PI) / h) * exp(-(((PI * t) / h) ** 2))],
  [5, -0.75, (t) => (t < 0 ? 0 : omega ** 2 * t * exp(-omega * t))],
])('force type %i starts at %f and has its formula', (type, start, formula) => {
  const { model } = read(forces(force({ type, shift: 9 })));
  expect(model.time?.start).toBeCloseTo(start, 12);
  expect(model.sources[0].force?.z).toBeCloseTo((-4 / 3) * (model.sources[0].force?.x ?? 0), 12);
  for (const step of [0, 60, 81, 103, 249])
    expect(history(model, 0, step)).toBeCloseTo(formula(start + step * 0.01), 9);
});

test('the smooth Brune pulse keeps unit area, leaves rest gently and ends as the plain one', () => {
  const [smooth, plain] = [6, 5].map((type) => read(forces(force({ type }))).model);
  const values = Array.from({ length: 250 }, (_, step) => history(smooth, 0, step));
  expect(0.01 * values.reduce((sum, value) => sum + value)).toBeCloseTo(1, 3);
  expect(values[76]).toBeLessThan(0.3 * history(plain, 0, 76));
  expect(values[100]).toBeCloseTo(history(plain, 0, 100), 9);
});

test('shifts count from the earliest source, and the longest lead sets the start', () => {
  const { model } = read({ [CMT]: cmt({ shift: 3.2, half: 1.628 }) + cmt({ shift: 3, half: 0 }) });
  expect(model.time?.start).toBeCloseTo(-2 * (1.628 - 0.2), 12);
  expect(model.sources.map(({ pulse }) => pulse)).toEqual([
    { shape: 'step', sigma: expect.closeTo(Math.SQRT1_2, 12) as number, centre: expect.closeTo(0.2, 12) as number },
    { shape: 'step', sigma: expect.closeTo(0.05 / 1.628 / Math.SQRT2, 12) as number, centre: 0 },
  ]);
});

test('a sine cancels the lead of the sources before it only', () => {
  expect(read(forces(force({ type: 2 }) + force({ type: 3 }))).model.time?.start).toBe(0);
  expect(read(forces(force({ type: 3 }) + force({ type: 2 }))).model.time?.start).toBe(-0.75);
});

test('USE_RICKER_TIME_FUNCTION makes the moment itself, or any force, a Ricker wavelet', () => {
  const keys = { USE_RICKER_TIME_FUNCTION: true };
  for (const files of [{ [PAR]: parFile(keys) }, forces(force({ type: 2 }), keys)]) {
    expect(read(files).model.sources[0].pulse).toEqual({
      shape: 'ricker',
      frequency: h,
      centre: 0,
      gives: 'amplitude',
    });
  }
});

test('HDUR_MOVIE widens the source only when a movie is asked for', () => {
  expect(read({ [PAR]: parFile({ HDUR_MOVIE: 1.2 }) }).model.time?.start).toBe(-1);
  expect(read({ [PAR]: parFile({ HDUR_MOVIE: 1.2, CREATE_SHAKEMAP: true }) }).model.time?.start).toBe(-2.6);
});

test('external functions start at zero, and move with a time shift only when reused', () => {
  const record = new Uint32Array(new Float32Array([0, 5, 6, 7, 8, 0]).buffer).with(0, 16).with(5, 16);
  const named = ['./DATA/s.txt', 'REUSE', 's.bin'].map((name) => `${force({ shift: 0.021 })}${name}\n`);
  const files = {
    ...forces(named.join(''), { USE_EXTERNAL_SOURCE_FILE: true, NSTEP: 4 }),
    'DATA/s.txt': '! values\n1\n2.d0\n3\n4\n5\n',
    's.bin': new Uint8Array(record.buffer),
  };
  const { model } = read(files);
  expect(model.time?.start).toBe(0);
  expect([0, 1, 2].map((source) => [0, 1, 2, 3].map((step) => Math.round(history(model, source, step))))).toEqual([
    [1, 2, 3, 4],
    [0, 0, 1, 2],
    [5, 6, 7, 8],
  ]);
  expect(refusal({ ...files, 'DATA/s.txt': '1\n2\n3\n' })).toMatch(/s.txt: It holds 3 values, but NSTEP is 4/);
  expect(refusal({ ...files, 's.bin': files['s.bin'].slice(0, 12) })).toMatch(/s.bin: .*whole Fortran record/);
});
