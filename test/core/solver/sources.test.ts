import { expect, test } from 'vitest';
import { degreesAt } from '../../../core/model/geography.ts';
import { traceOf } from '../../../core/model/traces.ts';
import { misfit } from '../../../core/signal/misfit.ts';
import { componentsOf, simulate } from '../../support/runs.ts';

const ROCK = { vp: 3400, vs: 2000, rho: 2500 };
const RIGIDITY = ROCK.rho * ROCK.vs ** 2;
const ORIENTATION = { strike: 40, dip: 60, rake: 110 };
const BOX = {
  domain: { x: [-2500, 3500], y: [-2500, 2500], depth: 4000 },
  frequency: 1,
  duration: 4,
  layers: [{ ...ROCK, elements: 4 }],
  mesh: { columns: [6, 5] },
  receivers: [{ name: 'R', at: { x: 2800, y: 900 } }],
  record: ['displacement'],
};
const PULSE = { shape: 'gaussian', sigma: 0.4, centre: 1.8 };

async function motionOf(source: object, changes: object = {}) {
  const { record, traces } = await simulate({ ...BOX, sources: [source], ...changes });
  return { record, motion: componentsOf(traces, 'displacement', 0) };
}

test('a small fault has the moment of its slip, and from afar is a point of that moment', async () => {
  const moment = RIGIDITY * 120 * 80 * 0.5;
  const fault = { ...ORIENTATION, length: 120, width: 80, slip: 0.5, ruptureSpeed: 1e5, spacing: 20 };
  const { record, motion } = await motionOf({ at: { x: 0, y: 0, depth: 1500 }, fault, pulse: PULSE });
  expect(record.sources[0]).toMatchObject({ subfaults: 24, moment: expect.closeTo(moment, -3) });
  const [x, y, z] = record.sources[0].position;
  expect([Math.hypot(x, y), z]).toEqual([expect.closeTo(20, 6), expect.closeTo(-1500 - 40 * Math.sin(Math.PI / 3), 6)]);
  const point = await motionOf({ at: { x, y, z }, mechanism: { ...ORIENTATION, moment }, pulse: PULSE });
  expect(misfit(motion, point.motion)).toBeLessThan(0.005);
});

test('a fault across two layers keeps the magnitude that it is given', async () => {
  const fault = { ...ORIENTATION, length: 2000, width: 2000, magnitude: 5 };
  const layers = [
    { vp: 2400, vs: 1300, rho: 2100, thickness: 1000, elements: 1 },
    { ...ROCK, elements: 3 },
  ];
  const { record } = await motionOf({ at: { x: 0, y: 0, depth: 300 }, fault }, { layers, duration: 0.1 });
  expect(Math.log10(record.sources[0].moment ?? 0)).toBeCloseTo(1.5 * 5 + 9.1, 9);
});

test('subfaults with slip rates of their own add up as point sources do', async () => {
  const places = [
    { x: 100, y: 0, depth: 1400 },
    { x: -600, y: 300, depth: 2300 },
  ];
  const list = places.map((at, n) => ({
    at,
    ...ORIENTATION,
    area: 1e4,
    onset: 0.3 * n,
    interval: 0.8,
    slipRate: [0, 1 + n, 0],
  }));
  const points = places.map((at, n) => ({
    at,
    mechanism: { ...ORIENTATION, moment: RIGIDITY * 1e4 * 0.8 * (1 + n) },
    pulse: { shape: 'triangle', duration: 1.6, onset: 0.3 * n },
  }));
  const time = { step: 0.02 };
  const [together, apart] = [
    await motionOf({ subfaults: { list } }, { time }),
    await motionOf({}, { sources: points, time }),
  ];
  expect(misfit(together.motion, apart.motion)).toBeLessThan(1e-9);
});

test('a shot has its stated pressure at a metre, and a ghost from the surface', async () => {
  const { traces } = await simulate({
    domain: { x: [-900, 1200], y: [-900, 900], depth: 1200 },
    frequency: 8,
    duration: 0.95,
    layers: [{ vp: 1500, vs: 0, rho: 1000, elements: 8 }],
    mesh: { columns: [14, 12] },
    time: { step: 0.005 },
    sources: [{ at: { x: 0, y: 0, z: -200 }, pressure: 1e6, pulse: { shape: 'ricker', frequency: 3, centre: 0.4 } }],
    receivers: [{ name: 'H', at: { x: 400, y: 0, z: -300 } }],
    record: ['pressure'],
  });
  const wave = (distance: number, time: number) => {
    const phase = (Math.PI * 3 * (time - 0.4 - distance / 1500)) ** 2;
    return (1e6 * (1 - 2 * phase) * Math.exp(-phase)) / distance;
  };
  const values = traceOf(traces, 'pressure', 0, 0);
  const exact = values.map((_, n) => wave(Math.hypot(400, 100), n * 0.005) - wave(Math.hypot(400, 500), n * 0.005));
  expect(misfit([values], [exact])).toBeLessThan(0.01);
});

test('sources and components go by true north where the map’s north is turned from it', async () => {
  // At 60° N, 3° east of a zone's middle, the two norths are 2.6° apart.
  const [x, y] = [667_000, 6_655_000];
  const turned = (north: string, force: object) =>
    motionOf(
      { at: { x, y, depth: 1500 }, force, pulse: PULSE },
      {
        domain: { x: [x - 2500, x + 3500], y: [y - 2500, y + 2500], depth: 4000, utmZone: 32, north },
        receivers: [{ name: 'R', at: { x: x + 2800, y: y + 900 } }],
      },
    );
  const turnAt = (east: number) => {
    const { latitude, longitude } = degreesAt({ domain: { x: [0, 1], y: [0, 1], depth: 1, utmZone: 32 } }, east, y)!;
    const angle = Math.atan(Math.tan(((longitude - 9) * Math.PI) / 180) * Math.sin((latitude * Math.PI) / 180));
    return [Math.sin(angle), Math.cos(angle)];
  };
  const [atSource, [sin, cos]] = [turnAt(x), turnAt(x + 2800)];
  const { motion } = await turned('geographic', { y: 1e12 });
  const [alongX, alongY, up] = (await turned('grid', { x: -1e12 * atSource[0], y: 1e12 * atSource[1] })).motion;
  const east = alongX.map((value, n) => cos * value + sin * alongY[n]);
  const north = alongX.map((value, n) => cos * alongY[n] - sin * value);
  expect(misfit(motion, [east, north, up])).toBeLessThan(1e-4);
});
