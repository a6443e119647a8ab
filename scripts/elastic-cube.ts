import { appendFileSync, writeFileSync } from 'node:fs';

/** Integrals of a hat function with its neighbours, at −1, 0 and 1: of the values, the slopes, and a slope with a value. */
const VALUES = [1 / 6, 2 / 3, 1 / 6];
const SLOPES = [-1, 2, -1];
const MIXED = [0.5, 0, -0.5];
const AXES = [0, 1, 2];

/** The integral of one node's slope along `a` with that of a node so many steps away along `b`. */
function slopeProduct(a: number, b: number, steps: readonly number[]): number {
  const factors = AXES.map((axis) => (axis !== a && axis !== b ? VALUES : a === b ? SLOPES : MIXED)[steps[axis] + 1]);
  return (a === b ? 1 : -1) * factors[0] * factors[1] * factors[2];
}

/** Writes, in Matrix Market's form, the stiffness of a cube of trilinear elements with λ = μ = 1 and fixed walls. */
export function writeElasticCube(path: string, nodesAcross: number): void {
  const strides = [3, 3 * nodesAcross, 3 * nodesAcross ** 2];
  const stencil = Array.from({ length: 243 }, (_, at) => {
    const [row, column, ...places] = [0, 1, 2, 3, 4].map((digit) => Math.floor(at / 3 ** digit) % 3);
    const steps = places.map((place) => place - 1);
    const laplacian = row === column ? AXES.reduce((sum, axis) => sum + slopeProduct(axis, axis, steps), 0) : 0;
    const value = 2 * slopeProduct(row, column, steps) + laplacian;
    const offset = AXES.reduce((sum, axis) => sum + steps[axis] * strides[axis], column);
    return { row, offset, steps, value: Number(value.toPrecision(9)) };
  }).filter(({ row, offset, value }) => offset <= row && Math.abs(value) > 1e-12);
  const count = stencil.reduce(
    (sum, { steps }) => sum + steps.reduce((nodes, step) => nodes * (nodesAcross - Math.abs(step)), 1),
    0,
  );
  const size = 3 * nodesAcross ** 3;
  writeFileSync(path, `%%MatrixMarket matrix coordinate real symmetric\n${size} ${size} ${count}\n`);
  for (let first = 0; first < size; first += strides[1]) {
    let lines = '';
    for (let node = first; node < first + strides[1]; node += 3) {
      const place = strides.map((stride) => Math.floor(node / stride) % nodesAcross);
      for (const { row, offset, steps, value } of stencil) {
        if (AXES.every((axis) => place[axis] + steps[axis] >= 0 && place[axis] + steps[axis] < nodesAcross))
          lines += `${node + row + 1} ${node + offset + 1} ${value}\n`;
      }
    }
    appendFileSync(path, lines);
  }
}
