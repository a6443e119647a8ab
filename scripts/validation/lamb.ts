import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSampleTable, type Recording } from '../../core/formats/trace-text.ts';
import type { RunRecord } from '../../core/solver/run-types.ts';
import type { Case } from './case.ts';

const PULSE_INTERVALS = 200;

/** 51480 t⁷ (1 − t)⁷, which has unit area. */
const PULSE = Array.from({ length: PULSE_INTERVALS + 1 }, (_, n) => n / PULSE_INTERVALS).map(
  (time) => 51480 * (time * (1 - time)) ** 7,
);

/** Speeds, density and force are in units of 1. */
const MODEL = {
  lobatto: 1,
  name: "Lamb's problem",
  domain: { x: [-5, 9], y: [-5, 9], depth: 6 },
  frequency: 3,
  duration: 8,
  layers: [{ vp: Math.sqrt(3), vs: 1, rho: 1 }],
  sources: [
    { at: { x: 0, y: 0 }, force: { z: -1 }, pulse: { shape: 'samples', interval: 1 / PULSE_INTERVALS, values: PULSE } },
  ],
  receivers: [
    { name: 'R4', at: { x: 4, y: 0 } },
    { name: 'R57', at: { x: 4, y: 4 } },
  ],
  record: ['displacement'],
};

/** The tables hold radial, transverse and downward displacement, by distance from a force at the origin. */
function exactLamb(folder: string, { receivers }: RunRecord): Recording[] {
  return receivers.flatMap(({ network, name, position: [x, y] }) => {
    const distance = Math.hypot(x, y);
    const text = readFileSync(join(folder, `exact_r${Number(distance.toFixed(3))}.txt`), 'utf8');
    const { start, interval, columns } = readSampleTable(text, 4, 'a time and three displacements');
    const [radial, , down] = columns;
    const outwards = (along: number): Float64Array => radial.map((value) => (value * along) / distance);
    return [outwards(x), outwards(y), down.map((value) => -value)].map((values, component): Recording => ({
      station: `${network}.${name}`,
      quantity: 'displacement',
      component,
      start,
      interval,
      values,
    }));
  });
}

export function lambCase(folder: string): Case {
  return { name: 'lamb', input: MODEL, small: false, tolerance: 0.01, reference: (run) => exactLamb(folder, run) };
}
