import { lameConstants, type Material } from './material.ts';
import type { Thomsen } from './schema/material.ts';
import { cross, type Vec3 } from './vector.ts';

/** The 21 constants of `Material.stiffness`. */
export type Stiffness = readonly number[];

/** The pair of axes of each Voigt index, and the Voigt index of each pair. */
const PAIRS = [
  [0, 0],
  [1, 1],
  [2, 2],
  [1, 2],
  [0, 2],
  [0, 1],
] as const;
const VOIGT = [
  [0, 5, 4],
  [5, 1, 3],
  [4, 3, 2],
] as const;
/** The row and column of each constant. */
const ENTRIES = PAIRS.flatMap((_, row) => PAIRS.slice(row).map((_, offset) => [row, row + offset] as const));

function constantAt(stiffness: ArrayLike<number>, row: number, column: number): number {
  const first = Math.min(row, column);
  return stiffness[(first * (11 - first)) / 2 + Math.max(row, column)];
}

/** The mean normal stress that a unit ∂uᵢ/∂xⱼ makes. */
export function meanStressPerSlope(stiffness: Stiffness, i: number, j: number): number {
  return [0, 1, 2].reduce((sum, row) => sum + constantAt(stiffness, row, VOIGT[i][j]), 0) / 3;
}

/** A solid that is symmetric about z, from c11, c33, c13, c44 and c66. */
export function uprightStiffness([c11, c33, c13, c44, c66]: readonly number[]): number[] {
  return [c11, c11 - 2 * c66, c13, 0, 0, 0, c11, c13, 0, 0, 0, c33, 0, 0, 0, c44, 0, 0, c44, 0, c66];
}

export function isotropicStiffness(material: Material): number[] {
  const { lambda, mu } = lameConstants(material);
  return uprightStiffness([lambda + 2 * mu, lambda + 2 * mu, lambda, mu, mu]);
}

/** The stiffness of a solid turned so that its own x, y and z lie along `axes`. */
function turned(stiffness: Stiffness, axes: readonly Vec3[]): number[] {
  const bond = PAIRS.map(([i, j]) =>
    PAIRS.map(([k, l]) => axes[k][i] * axes[l][j] + (k === l ? 0 : axes[l][i] * axes[k][j])),
  );
  return ENTRIES.map(([row, column]) => {
    let sum = 0;
    for (let p = 0; p < 6; p++) {
      for (let q = 0; q < 6; q++) sum += bond[row][p] * constantAt(stiffness, p, q) * bond[column][q];
    }
    return sum;
  });
}

/** x, y and z after z is leant by `tilt` towards an azimuth, which is where y then points. */
function leaningAxes(tilt: number, azimuth: number): Vec3[] {
  const [lean, turn] = [(tilt * Math.PI) / 180, (azimuth * Math.PI) / 180];
  const across: Vec3 = [Math.cos(turn), -Math.sin(turn), 0];
  const up: Vec3 = [Math.sin(lean) * Math.sin(turn), Math.sin(lean) * Math.cos(turn), Math.cos(lean)];
  return [across, cross(up, across), up];
}

/** A linear map to 21 constants, tabulated once because it is applied at every node. */
function tabulated(inputs: number, map: (values: number[]) => number[]): (values: Stiffness) => number[] {
  const units = Array.from({ length: inputs }, (_, unit) =>
    Array.from({ length: inputs }, (_, at) => Number(at === unit)),
  );
  const table = Float64Array.from(units.flatMap(map));
  return (values) => {
    const constants: number[] = [];
    for (let entry = 0; entry < 21; entry++) {
      let sum = 0;
      for (let input = 0; input < inputs; input++) sum += table[21 * input + entry] * values[input];
      constants.push(sum);
    }
    return constants;
  };
}

/** Refers constants given east, north and up to the model's axes, where north lies at `north` degrees from y. */
export function turnedToNorth(north: number): (stiffness: Stiffness) => Stiffness {
  return north === 0 ? (stiffness) => stiffness : tabulated(21, (unit) => turned(unit, leaningAxes(0, north)));
}

/** The stiffness for any speeds along the axis. δ is exact; if it is too low for the speeds, constants are NaN. */
export function thomsenStiffness(thomsen: Thomsen, north: number = 0): (material: Material) => number[] {
  const { epsilon, delta, gamma, tilt, azimuth } = thomsen;
  const lean = tabulated(5, (moduli) => turned(uprightStiffness(moduli), leaningAxes(tilt, azimuth + north)));
  return ({ vp, vs, rho }) => {
    const c33 = rho * vp * vp;
    const c44 = rho * vs * vs;
    const c13 = Math.sqrt((c33 - c44) * (c33 - c44 + 2 * delta * c33)) - c44;
    return lean([c33 * (1 + 2 * epsilon), c33, c13, c44, c44 * (1 + 2 * gamma)]);
  };
}

/** The speeds of the isotropic solid with the same mean stiffness over all directions: Voigt's average. */
export function meanSpeeds(stiffness: ArrayLike<number>, rho: number): { vp: number; vs: number } {
  const normal = stiffness[0] + stiffness[6] + stiffness[11];
  const coupling = stiffness[1] + stiffness[2] + stiffness[7];
  const shear = stiffness[15] + stiffness[18] + stiffness[20];
  return {
    vp: Math.sqrt((3 * normal + 2 * coupling + 4 * shear) / (15 * rho)),
    vs: Math.sqrt((normal - coupling + 3 * shear) / (15 * rho)),
  };
}

/** Whether every strain stores energy, which holds if elimination meets only positive pivots. */
export function isPositiveDefinite(stiffness: ArrayLike<number>): boolean {
  const rest = Array.from(stiffness);
  for (let pivot = 0; pivot < 6; pivot++) {
    const diagonal = constantAt(rest, pivot, pivot);
    if (!(diagonal > 1e-12 * constantAt(stiffness, pivot, pivot))) return false;
    for (let entry = 20; ENTRIES[entry][0] > pivot; entry--) {
      rest[entry] -=
        (constantAt(rest, pivot, ENTRIES[entry][0]) * constantAt(rest, pivot, ENTRIES[entry][1])) / diagonal;
    }
  }
  return true;
}

/** The speeds of the three plane waves along a unit vector, slowest first: the roots of Christoffel's equation. */
export function phaseSpeeds(stiffness: ArrayLike<number>, rho: number, direction: Vec3): [number, number, number] {
  const [xx, yy, zz, yz, xz, xy] = PAIRS.map(([i, k]) => {
    let sum = 0;
    for (let j = 0; j < 3; j++) {
      for (let l = 0; l < 3; l++) sum += constantAt(stiffness, VOIGT[i][j], VOIGT[k][l]) * direction[j] * direction[l];
    }
    return sum / rho;
  });
  const mean = (xx + yy + zz) / 3;
  const [a, b, c] = [xx - mean, yy - mean, zz - mean];
  const spread = Math.sqrt((a * a + b * b + c * c + 2 * (yz * yz + xz * xz + xy * xy)) / 6);
  const determinant = a * b * c + 2 * yz * xz * xy - a * yz * yz - b * xz * xz - c * xy * xy;
  const angle = Math.acos(Math.min(Math.max(determinant / (2 * spread ** 3) || 0, -1), 1)) / 3;
  const speed = (third: number): number => Math.sqrt(mean + 2 * spread * Math.cos(angle + (2 * Math.PI * third) / 3));
  return [speed(1), speed(2), speed(0)];
}

/** The axes, and a spiral over the upper half of the sphere whose points lie about 8° apart. */
const DIRECTIONS: readonly Vec3[] = [
  ...leaningAxes(0, 0),
  ...Array.from({ length: 300 }, (_, turn) => leaningAxes((Math.acos(turn / 300) * 180) / Math.PI, 137.508 * turn)[2]),
];

/** The least and greatest speed of a material's waves, over all directions. */
export function extremeSpeeds({ vp, vs, rho, stiffness }: Material): { slowest: number; fastest: number } {
  if (!stiffness) return { slowest: vs || vp, fastest: vp };
  const speeds = DIRECTIONS.flatMap((direction) => phaseSpeeds(stiffness, rho, direction));
  return { slowest: Math.min(...speeds), fastest: Math.max(...speeds) };
}
