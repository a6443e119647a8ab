// The exact dispersion relation of the elastic spectral element in a vertical plane, by Bloch's theorem: one column of
// elements, joined to its neighbours by the wave's phase. The solid has vs = 1 and density 1.
import { createBasis } from '../../../core/mesh/basis.ts';

type Complex = [number, number];

interface Cell {
  degree: number;
  vp: number;
  width: number;
  height: number;
  levels: number;
  /** The phase across the column and, if the column repeats downwards too, across an element's height. */
  phaseX: number;
  phaseZ?: number;
}

const turn = (phase: number): Complex => [Math.cos(phase), Math.sin(phase)];

function assemble({ degree, vp, width, height, levels, phaseX, phaseZ }: Cell) {
  const { size, points, weights, derivative } = createBasis(degree);
  const rows = levels * degree + (phaseZ === undefined ? 1 : 0);
  const count = 2 * degree * rows;
  const [real, imaginary] = [0, 1].map(() => Array.from({ length: count }, () => new Float64Array(count)));
  const mass = new Float64Array(count);
  const places: [number, number][] = [];
  const lambda = vp * vp - 2;
  for (let level = 0; level < levels; level++) {
    const node = (i: number, k: number) => {
      const row = level * degree + k;
      return {
        at: 2 * ((i % degree) + degree * (row % rows)),
        phase: (i === degree ? phaseX : 0) + (row === rows ? (phaseZ ?? 0) : 0),
      };
    };
    for (let k = 0; k < size; k++) {
      for (let i = 0; i < size; i++) {
        const weight = (weights[i] * weights[k] * width * height) / 4;
        const { at } = node(i, k);
        mass[at] += weight;
        mass[at + 1] += weight;
        places[at / 2] ??= [((points[i] + 1) / 2) * width, (level + (points[k] + 1) / 2) * height];
        // The strains xx, zz and twice xz that each unknown makes at this point.
        const strains = Array.from({ length: size }, (_, m) => {
          const [dx, dz] = [(2 * derivative[i * size + m]) / width, (2 * derivative[k * size + m]) / height];
          return [
            { ...node(m, k), component: 0, strain: [dx, 0, 0] },
            { ...node(m, k), component: 1, strain: [0, 0, dx] },
            { ...node(i, m), component: 0, strain: [0, 0, dz] },
            { ...node(i, m), component: 1, strain: [0, dz, 0] },
          ];
        }).flat();
        for (const a of strains) {
          for (const b of strains) {
            const [e, f] = [a.strain, b.strain];
            const energy = lambda * (e[0] + e[1]) * (f[0] + f[1]) + 2 * (e[0] * f[0] + e[1] * f[1]) + e[2] * f[2];
            real[a.at + a.component][b.at + b.component] += weight * energy * Math.cos(b.phase - a.phase);
            imaginary[a.at + a.component][b.at + b.component] += weight * energy * Math.sin(b.phase - a.phase);
          }
        }
      }
    }
  }
  return { real, imaginary, mass, places };
}

/** Solves a complex system in place, by elimination with row exchanges. The right side is the last column. */
function solve(real: Float64Array[], imaginary: Float64Array[]): Complex[] {
  const count = real.length;
  const divide = (a: Complex, b: Complex): Complex => {
    const norm = b[0] ** 2 + b[1] ** 2;
    return [(a[0] * b[0] + a[1] * b[1]) / norm, (a[1] * b[0] - a[0] * b[1]) / norm];
  };
  const entry = (row: number, column: number): Complex => [real[row][column], imaginary[row][column]];
  for (let pivot = 0; pivot < count; pivot++) {
    let best = pivot;
    for (let row = pivot; row < count; row++) {
      if (Math.hypot(...entry(row, pivot)) > Math.hypot(...entry(best, pivot))) best = row;
    }
    for (const part of [real, imaginary]) [part[pivot], part[best]] = [part[best], part[pivot]];
    for (let row = pivot + 1; row < count; row++) {
      const [c, s] = divide(entry(row, pivot), entry(pivot, pivot));
      if (c === 0 && s === 0) continue;
      for (let column = pivot; column <= count; column++) {
        real[row][column] -= c * real[pivot][column] - s * imaginary[pivot][column];
        imaginary[row][column] -= c * imaginary[pivot][column] + s * real[pivot][column];
      }
    }
  }
  const solution: Complex[] = [];
  for (let row = count - 1; row >= 0; row--) {
    let [a, b] = entry(row, count);
    for (let column = row + 1; column < count; column++) {
      a -= real[row][column] * solution[column][0] - imaginary[row][column] * solution[column][1];
      b -= real[row][column] * solution[column][1] + imaginary[row][column] * solution[column][0];
    }
    solution[row] = divide([a, b], entry(row, row));
  }
  return solution;
}

/** The relative error in the frequency of the mesh's mode nearest to an exact one, by a step of inverse iteration. */
function frequencyError(cell: Cell, omega: number, mode: (x: number, z: number) => Complex[]): number {
  const { real, imaginary, mass, places } = assemble(cell);
  const exact = places.flatMap(([x, z]) => mode(x, z));
  const system = [real, imaginary].map((rows, part) =>
    rows.map((row, n) => Float64Array.of(...row, mass[n] * exact[n][part])),
  );
  mass.forEach((value, n) => (system[0][n][n] -= omega ** 2 * value));
  const found = solve(system[0], system[1]);
  const product = (a: Complex[], b: Complex[]) =>
    mass.reduce((sum, m, n) => sum + m * (a[n][0] * b[n][0] + a[n][1] * b[n][1]), 0);
  return Math.sqrt(1 + product(found, exact) / product(found, found) / omega ** 2) - 1;
}

/** An S wave of unit wavenumber at an angle to the horizontal. */
export function shearWaveError(degree: number, vp: number, width: number, height: number, angle: number): number {
  const [kx, kz] = turn(angle);
  return frequencyError(
    { degree, vp, width, height, levels: 1, phaseX: kx * width, phaseZ: kz * height },
    1,
    (x, z) => {
      const [c, s] = turn(kx * x + kz * z);
      return [
        [-kz * c, -kz * s],
        [kx * c, kx * s],
      ];
    },
  );
}

/** A Rayleigh wave of unit wavenumber and the given speed, on a column so deep that the free bottom is not felt. */
export function rayleighWaveError(degree: number, vp: number, speed: number, width: number, height: number): number {
  const [p, s] = [Math.sqrt(1 - (speed / vp) ** 2), Math.sqrt(1 - speed ** 2)];
  return frequencyError(
    { degree, vp, width, height, levels: Math.ceil(16 / s / height), phaseX: width },
    speed,
    (x, z) => {
      const along = Math.exp(-p * z) - ((2 * p * s) / (1 + s * s)) * Math.exp(-s * z);
      const down = p * (Math.exp(-p * z) - (2 / (1 + s * s)) * Math.exp(-s * z));
      const [c, n] = turn(x);
      return [
        [along * c, along * n],
        [-down * n, down * c],
      ];
    },
  );
}
