import { expect, test } from 'vitest';
import type { Vec3 } from '../../../core/model/vector.ts';
import { misfit } from '../../../core/signal/misfit.ts';
import { forceDisplacement, momentDisplacement } from '../../support/full-space.ts';
import { componentsOf, simulate } from '../../support/runs.ts';

const SOLID = { vp: 1500, vs: 1000, rho: 2000 };
const SOURCE: Vec3 = [437, 462, -445];
const [SIGMA, CENTRE] = [0.04, 0.17];
const bell = (time: number) => Math.exp(-(((time - CENTRE) / SIGMA) ** 2) / 2);

/** The run ends before the first echo of the box's faces is felt. */
async function errorOf(strength: object, offset: Vec3, degree: number, exact: (time: number) => number[]) {
  const [x, y, z] = SOURCE;
  const { traces } = await simulate({
    domain: { x: [0, 1000], y: [0, 1000], depth: 1000 },
    frequency: 8,
    duration: 0.55,
    layers: [{ ...SOLID, elements: 10 }],
    mesh: { columns: [10, 10], degree },
    time: { step: 0.003 },
    sources: [
      { at: { x, y, z }, ...strength, pulse: { shape: 'gaussian', sigma: SIGMA, centre: CENTRE, gives: 'amplitude' } },
    ],
    receivers: [{ name: 'R', at: { x: x + offset[0], y: y + offset[1], z: z + offset[2] } }],
    record: ['displacement'],
  });
  const wanted = Array.from({ length: traces.sampleCount }, (_, n) => exact(traces.start + n * traces.interval));
  return misfit(
    componentsOf(traces, 'displacement', 0),
    [0, 1, 2].map((axis) => wanted.map((u) => u[axis])),
  );
}

test('a force gives Stokes’s solution, and the error falls with the degree', async () => {
  const [force, offset]: Vec3[] = [
    [3e9, -1e9, 2e9],
    [170, 110, -130],
  ];
  const errors: number[] = [];
  for (const degree of [2, 3, 5]) {
    const exact = (time: number) => forceDisplacement(SOLID, force, bell, offset, time);
    errors.push(await errorOf({ force: { x: force[0], y: force[1], z: force[2] } }, offset, degree, exact));
  }
  expect(errors[1]).toBeLessThan(errors[0] / 2);
  expect(errors[2]).toBeLessThan(errors[1] / 4);
  expect(errors[2]).toBeLessThan(0.005);
});

test('a moment tensor gives the closed form', async () => {
  const [xx, yy, zz, xy, xz, yz] = [1e12, -2e12, 0.5e12, 3e12, -1.5e12, 2e12];
  const columns: Vec3[] = [
    [xx, xy, xz],
    [xy, yy, yz],
    [xz, yz, zz],
  ];
  const offset: Vec3 = [175, 150, -165];
  const exact = (time: number) => momentDisplacement(SOLID, columns, bell, offset, time);
  expect(await errorOf({ tensor: { xx, yy, zz, xy, xz, yz } }, offset, 5, exact)).toBeLessThan(0.01);
});
