// A large imported mesh in which no inner element is a box, against a regular mesh of the same ground.
import { gmshBox } from '../gmsh-box.ts';
import type { Case } from './case.ts';

const COUNTS = [64, 64, 32];
const EDGE = 500;
const [WIDTH, , DEPTH] = COUNTS.map((count) => EDGE * count);

const MODEL = {
  lobatto: 1,
  frequency: 1,
  duration: 20,
  sources: [
    {
      at: { x: 12000, y: 14000, depth: 3000 },
      mechanism: { strike: 30, dip: 60, rake: 70, magnitude: 4 },
      pulse: { shape: 'gaussian', sigma: 0.6 },
    },
  ],
  receivers: [{ name: 'R', line: { from: { x: 16000, y: 16000 }, to: { x: 24000, y: 20000 }, count: 3 } }],
  boundaries: { sides: 'stacey', bottom: 'stacey' },
  time: { step: 0.008 },
};
const ROCK = { vp: 2800, vs: 1600, rho: 2300 };

/** Moves each node by up to a fifth of an element, but none off the box's faces. */
function warped(along: readonly number[]): number[] {
  const [a, b, c] = along;
  const shift = (axis: number): number =>
    0.2 * EDGE * Math.sin(8 * Math.PI * along[axis]) * Math.sin(37 * a + 41 * b + 23 * c + 2 * axis);
  return [WIDTH * a + shift(0), WIDTH * b + shift(1), DEPTH * (c - 1) + shift(2)];
}

export const IMPORTED_CASE: Case = {
  name: 'imported',
  input: { ...MODEL, layers: [ROCK], mesh: { file: 'box.msh' } },
  files: { 'box.msh': () => gmshBox(COUNTS, warped) },
  small: false,
  tolerance: 0.005,
  reference: (_, runOther) =>
    runOther({
      ...MODEL,
      domain: { x: [0, WIDTH], y: [0, WIDTH], depth: DEPTH },
      layers: [{ ...ROCK, elements: COUNTS[2] }],
      mesh: { columns: COUNTS.slice(0, 2) },
    }),
};
