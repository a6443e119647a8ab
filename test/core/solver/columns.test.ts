// A plane wave in a narrow periodic column, for which every medium has a closed form.
import { describe, expect, test } from 'vitest';
import { constantQSpeed } from '../../../core/model/attenuation.ts';
import type { Quantity } from '../../../core/model/schema.ts';
import { traceOf, type TraceSet } from '../../../core/model/traces.ts';
import { misfit } from '../../../core/signal/misfit.ts';
import { simulate } from '../../support/runs.ts';

const ROCK = { vp: 2000, vs: 1000, rho: 2200 };
const [PEAK, CENTRE] = [1, 1.3];
const ricker = (time: number) =>
  (1 - 2 * (Math.PI * PEAK * (time - CENTRE)) ** 2) * Math.exp(-((Math.PI * PEAK * (time - CENTRE)) ** 2));
const at = (z: number, name = `Z${-z}`) => ({ name, at: { x: 130, y: 310, z } });

async function rising(wave: object, changes: { domain?: object; depth: number } & Record<string, unknown>) {
  const { depth, ...rest } = changes;
  const { traces } = await simulate({
    domain: { x: [0, 600], y: [0, 600], depth },
    frequency: 2.5,
    layers: [ROCK],
    mesh: { columns: [3, 3] },
    boundaries: {},
    sources: [
      { planeWave: { motion: 'incident', ...wave }, pulse: { shape: 'ricker', frequency: PEAK, centre: CENTRE } },
    ],
    ...rest,
  });
  return traces;
}

function errorOf(
  traces: TraceSet,
  quantity: Quantity,
  station: number,
  component: number,
  exact: (time: number) => number,
) {
  const values = traceOf(traces, quantity, station, component);
  return misfit([values], [Float64Array.from(values, (_, n) => exact(n * traces.interval))]);
}

/** The modulus and argument of the Fourier transform of `to` over that of `from`. */
function ratioAt(frequency: number, interval: number, to: ArrayLike<number>, from: ArrayLike<number>) {
  const [a, b] = [to, from].map((values) =>
    [Math.cos, Math.sin].map((wave) =>
      Array.from(values).reduce((sum, value, n) => sum + value * wave(2 * Math.PI * frequency * n * interval), 0),
    ),
  );
  return { gain: Math.hypot(...a) / Math.hypot(...b), lag: Math.atan2(a[1], a[0]) - Math.atan2(b[1], b[0]) };
}

/** The speed, near a guess, that gives a lag over a distance. */
function speedOf(lag: number, frequency: number, distance: number, guess: number) {
  const turns = Math.round((frequency * distance) / guess - lag / (2 * Math.PI));
  return (frequency * distance) / (turns + lag / (2 * Math.PI));
}

describe.each([
  { wave: 'S', component: 0, speed: ROCK.vs, q: 20 },
  { wave: 'P', component: 2, speed: ROCK.vp, q: 30 },
])('a $wave wave', ({ wave, component, speed, q }) => {
  test('decays and disperses as its Q says', async () => {
    const distance = 1.5 * speed;
    const traces = await rising(
      { wave },
      {
        depth: 2 * speed,
        duration: 6,
        layers: [{ ...ROCK, qs: 20, qp: 30, elements: 10 }],
        attenuation: { reference: 1, band: [0.15, 3] },
        boundaries: { top: 'sponge', spongeFrequency: 2500 / speed },
        time: { step: 0.006 },
        receivers: [at(-1.8 * speed), at(-0.3 * speed)],
      },
    );
    const [low, high] = [0, 1].map((station) => traceOf(traces, 'velocity', station, component));
    for (const frequency of [0.6, 1, 1.8]) {
      const { gain, lag } = ratioAt(frequency, traces.interval, high, low);
      const exact = speed * constantQSpeed(q, frequency, 1);
      expect(speedOf(lag, frequency, distance, exact) / exact).toBeCloseTo(1, 2.7);
      const measured = (-Math.PI * frequency * distance) / (exact * Math.log(gain));
      expect(Math.abs(measured / q - 1)).toBeLessThan(0.04);
    }
  });

  test('passes into the sponge without an echo, with the strain and rotation that go with it', async () => {
    const fibre = { path: [at(-700).at, at(-500).at], spacing: 100, gauge: 20 };
    const traces = await rising(
      { wave, quantity: 'displacement' },
      {
        depth: 1000,
        duration: 5.5,
        boundaries: { top: 'sponge' },
        receivers: [at(-600), { name: 'F', fibre }],
        record: ['displacement', 'velocity', 'acceleration', 'strain', 'rotation'],
      },
    );
    const slope = (f: (time: number) => number) => (time: number) => (f(time + 1e-4) - f(time - 1e-4)) / 2e-4;
    const u = (time: number) => ricker(time - 400 / speed);
    const [v, a] = [slope(u), slope(slope(u))];
    expect(errorOf(traces, 'displacement', 0, component, u)).toBeLessThan(0.005);
    expect(errorOf(traces, 'velocity', 0, component, v)).toBeLessThan(0.005);
    expect(errorOf(traces, 'acceleration', 0, component, a)).toBeLessThan(0.01);
    if (wave === 'S') {
      expect(errorOf(traces, 'strain', 0, 4, (time) => -v(time) / (2 * speed))).toBeLessThan(0.02);
      expect(errorOf(traces, 'rotation', 0, 1, (time) => -v(time) / (2 * speed))).toBeLessThan(0.02);
    } else {
      const channel = traces.stations.findIndex(({ cable }) => cable);
      const height = traces.stations[channel].position[2] + 600;
      expect(errorOf(traces, 'strain', 0, 2, (time) => -v(time) / speed)).toBeLessThan(0.02);
      expect(errorOf(traces, 'strainRate', channel, 0, (time) => -a(time - height / speed) / speed)).toBeLessThan(0.02);
    }
  });
});

test('the sea floor reflects and transmits by the two impedances', async () => {
  const water = { vp: 1500, vs: 0, rho: 1000 };
  const traces = await rising(
    { wave: 'P' },
    {
      depth: 2200,
      duration: 4.5,
      layers: [{ ...water, thickness: 900 }, ROCK],
      boundaries: { top: 'stacey' },
      receivers: [at(-2000), { ...at(-300), record: ['velocity', 'pressure'] }],
    },
  );
  const [solid, fluid] = [ROCK, water].map(({ vp, rho }) => vp * rho);
  const reflected = (solid - fluid) / (solid + fluid);
  const below = (time: number) => ricker(time - 200 / ROCK.vp) + reflected * ricker(time - 2400 / ROCK.vp);
  const above = (time: number) => (1 + reflected) * ricker(time - 1300 / ROCK.vp - 600 / water.vp);
  expect(errorOf(traces, 'velocity', 0, 2, below)).toBeLessThan(0.005);
  expect(errorOf(traces, 'velocity', 1, 2, above)).toBeLessThan(0.01);
  expect(errorOf(traces, 'pressure', 1, 0, (time) => fluid * above(time))).toBeLessThan(0.005);
});

const THOMSEN = { epsilon: 0.2, delta: 0.08, gamma: 0.15 };

/** Thomsen's exact phase speed of qP, at an angle from the axis. */
function quasiP(degrees: number) {
  const { epsilon, delta } = THOMSEN;
  const [f, angle] = [1 - (ROCK.vs / ROCK.vp) ** 2, (degrees * Math.PI) / 180];
  const across = epsilon * Math.sin(angle) ** 2;
  const root = Math.sqrt((1 + (2 * across) / f) ** 2 - (2 * (epsilon - delta) * Math.sin(2 * angle) ** 2) / f);
  return ROCK.vp * Math.sqrt(1 + across - f / 2 + (f / 2) * root);
}

test.each([
  { wave: 'P', tilt: 90, component: 2, exact: ROCK.vp * Math.sqrt(1 + 2 * THOMSEN.epsilon) },
  { wave: 'P', tilt: 40, component: 2, exact: quasiP(40) },
  { wave: 'S', tilt: 60, component: 0, exact: ROCK.vs * Math.sqrt(1 + 1.5 * THOMSEN.gamma) },
])('a $wave wave at $tilt° from the axis of symmetry has Thomsen’s speed', async ({ wave, tilt, component, exact }) => {
  const traces = await rising(
    { wave },
    {
      depth: 2000,
      duration: 4.8,
      layers: [{ ...ROCK, thomsen: { ...THOMSEN, tilt, azimuth: 0 } }],
      boundaries: { top: 'sponge' },
      accuracy: 'draft',
      receivers: [at(-1900), at(-100)],
    },
  );
  const [low, high] = [0, 1].map((station) => traceOf(traces, 'velocity', station, component));
  const { lag } = ratioAt(PEAK, traces.interval, high, low);
  expect(Math.abs(speedOf(lag, PEAK, 1800, exact) / exact - 1)).toBeLessThan(0.005);
});

test('a soft layer has its transfer function at every station on the surface', async () => {
  const soil = { vp: 900, vs: 400, rho: 1800, thickness: 100 };
  const traces = await rising(
    { motion: 'outcrop', polarisation: 0 },
    {
      domain: { x: [0, 240], y: [0, 240], depth: 300 },
      depth: 300,
      duration: 7,
      layers: [soil, ROCK],
      mesh: {},
      receivers: [{ name: 'G', grid: { x: [0, 240], y: [0, 240], count: [3, 3] } }],
    },
  );
  // 1 / (cos kH + iα sin kH) is this series of echoes.
  const contrast = (soil.rho * soil.vs) / (ROCK.rho * ROCK.vs);
  const [echo, crossing] = [(contrast - 1) / (contrast + 1), soil.thickness / soil.vs];
  const exact = (time: number) =>
    Array.from({ length: 20 }, (_, n) => echo ** n * ricker(time - 200 / ROCK.vs - (2 * n + 1) * crossing)).reduce(
      (a, b) => a + b,
    ) *
    (2 / (1 + contrast));
  expect(traces.stations).toHaveLength(9);
  traces.stations.forEach((_, station) => expect(errorOf(traces, 'velocity', station, 1, exact)).toBeLessThan(0.01));
});
