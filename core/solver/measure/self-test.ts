import { range } from 'd3-array';
import { traceOf } from '../../model/traces.ts';
import { validateModel } from '../../model/validate.ts';
import { add, type Vec3 } from '../../model/vector.ts';
import { misfit } from '../../signal/misfit.ts';
import type { Backend } from '../backend-types.ts';
import { collectRun } from '../collect.ts';
import { forceDisplacement } from './stokes.ts';

export interface SelfTest {
  readonly passed: boolean;
  readonly misfit?: number;
  readonly error?: string;
}

/** The mesh itself is a third of this from the closed form. */
const TOLERANCE = 0.01;

const SOLID = { vp: 1500, vs: 1000, rho: 2000 };
const [SOURCE, OFFSET, FORCE]: readonly Vec3[] = [
  [437, 462, -445],
  [170, 110, -130],
  [3e9, -1e9, 2e9],
];
const [SIGMA, CENTRE] = [0.055, 0.23];

const named = ([x, y, z]: Vec3): object => ({ x, y, z });

/** Runs a force in a box until just before the first echo, and compares with Stokes's solution for a full space. */
export async function selfTest(backend: Backend): Promise<SelfTest> {
  const model = validateModel({
    lobatto: 1,
    domain: { x: [0, 1000], y: [0, 1000], depth: 1000 },
    frequency: 8,
    duration: 0.65,
    layers: [{ ...SOLID, elements: 8 }],
    mesh: { columns: [8, 8] },
    boundaries: { sides: 'stacey', bottom: 'stacey' },
    time: { step: 0.004 },
    sources: [
      {
        at: named(SOURCE),
        force: named(FORCE),
        pulse: { shape: 'gaussian', sigma: SIGMA, centre: CENTRE, gives: 'amplitude' },
      },
    ],
    receivers: [{ name: 'R', at: named(add(SOURCE, OFFSET)) }],
    record: ['displacement'],
  });
  const run = await collectRun(model, backend).catch(({ message }: Error) => ({
    record: { error: message },
    traces: undefined,
  }));
  const {
    record: { error },
    traces,
  } = run;
  if (error !== undefined || !traces) return { passed: false, error };
  const bell = (time: number): number => Math.exp(-(((time - CENTRE) / SIGMA) ** 2) / 2);
  const exact = range(traces.sampleCount).map((n) =>
    forceDisplacement(SOLID, FORCE, bell, OFFSET, n * traces.interval),
  );
  const found = misfit(
    range(3).map((axis) => traceOf(traces, 'displacement', 0, axis)),
    range(3).map((axis) => exact.map((u) => u[axis])),
  );
  return { passed: found < TOLERANCE, misfit: found };
}
