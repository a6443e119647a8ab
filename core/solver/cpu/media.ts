import { type Law, LAW_WIDTHS } from '../laws.ts';
import type { ElementDamper } from '../sponge.ts';

/**
 * The pointwise physics, over all the nodes of an element. `g` holds ∂u_c/∂x_a at `9 * node + 3a + c`, and `flux` takes
 * the traction on a plane normal to x_a in the same place. `stride` is 1 if the coefficients vary by node, or else 0.
 */
type Physics = (g: Float64Array, moduli: Float64Array, stride: number, flux: Float64Array) => void;

/** ∇χ / ρ, in the first component. */
const acoustic: Physics = (g, moduli, stride, flux) => {
  for (let at = 0, node = 0; at < g.length; at += 9, node += stride) {
    for (let entry = at; entry < at + 9; entry++) flux[entry] = entry % 3 === 0 ? moduli[node] * g[entry] : 0;
  }
};

/** σ = λ tr(ε) I + 2μ ε */
const elastic: Physics = (g, moduli, stride, flux) => {
  for (let at = 0, node = 0; at < g.length; at += 9, node += stride) {
    const mu = moduli[2 * node + 1];
    const pressure = moduli[2 * node] * (g[at] + g[at + 4] + g[at + 8]);
    flux[at] = pressure + 2 * mu * g[at];
    flux[at + 4] = pressure + 2 * mu * g[at + 4];
    flux[at + 8] = pressure + 2 * mu * g[at + 8];
    flux[at + 1] = flux[at + 3] = mu * (g[at + 1] + g[at + 3]);
    flux[at + 2] = flux[at + 6] = mu * (g[at + 2] + g[at + 6]);
    flux[at + 5] = flux[at + 7] = mu * (g[at + 5] + g[at + 7]);
  }
};

/** The two entries of a 3 × 3 matrix that go with each of xx, yy, zz, yz, xz, xy. */
const UPPER = [0, 4, 8, 5, 2, 1];
const LOWER = [0, 4, 8, 7, 6, 3];

const strain = new Float64Array(6);
const stress = new Float64Array(6);

/** A node's strain, with the shear components doubled. */
function readStrain(g: Float64Array, at: number): void {
  for (let n = 0; n < 6; n++) strain[n] = g[at + UPPER[n]] + (n < 3 ? 0 : g[at + LOWER[n]]);
}

/** σ = C ε */
const anisotropic: Physics = (g, moduli, stride, flux) => {
  for (let at = 0, node = 0; at < g.length; at += 9, node += stride) {
    readStrain(g, at);
    stress.fill(0);
    for (let row = 0, entry = LAW_WIDTHS.anisotropic * node; row < 6; row++) {
      for (let column = row; column < 6; column++, entry++) {
        stress[row] += moduli[entry] * strain[column];
        if (column > row) stress[column] += moduli[entry] * strain[row];
      }
    }
    for (let n = 0; n < 6; n++) flux[at + UPPER[n]] = flux[at + LOWER[n]] = stress[n];
  }
};

export const PHYSICS: Readonly<Record<Law, Physics>> = { acoustic, elastic, anisotropic };

/** An element's memory variables, laid out [node][solid][strain component], and `relaxationWeights` for the step. */
export interface Relaxing {
  readonly memory: Float64Array;
  readonly weights: Float64Array;
}

/** Takes each standard linear solid's relaxed stress off the flux, and moves its memory on by a step. */
export function relax(
  g: Float64Array,
  defects: Float64Array,
  stride: number,
  { memory, weights }: Relaxing,
  flux: Float64Array,
): void {
  const solids = weights.length / 3;
  for (let at = 0, node = 0, held = 0; at < g.length; at += 9, node += stride) {
    readStrain(g, at);
    for (let n = 0; n < 6; n++) stress[n] = flux[at + UPPER[n]];
    for (let solid = 0; solid < solids; solid++) {
      const lambda = defects[2 * (solids * node + solid)];
      const mu = defects[2 * (solids * node + solid) + 1];
      let dilatation = 0;
      for (let n = 0; n < 6; n++, held++) {
        const relaxed = memory[held] + weights[3 * solid] * strain[n];
        memory[held] = weights[3 * solid + 1] * relaxed + weights[3 * solid + 2] * strain[n];
        stress[n] -= (n < 3 ? 2 : 1) * mu * relaxed;
        if (n < 3) dilatation += relaxed;
      }
      for (let n = 0; n < 3; n++) stress[n] -= lambda * dilatation;
    }
    for (let n = 0; n < 6; n++) flux[at + UPPER[n]] = flux[at + LOWER[n]] = stress[n];
  }
}

/** One of a sponge element's dampers, with its `damperWeights`. The memory is laid out [node][component]. */
export interface Damping {
  readonly damper: ElementDamper;
  readonly drive: number;
  readonly decay: number;
  readonly memory: Float64Array;
}

/** All that an element carries from one step to the next. */
export interface Memory {
  readonly relaxing: Relaxing | undefined;
  readonly damping: readonly Damping[];
}

/** Writes the gradient that a damper's spring bears, which has only its own axis, and moves the memory on by a step. */
export function strainDamper(g: Float64Array, nodes: Float64Array, damping: Damping, borne: Float64Array): void {
  const { damper, drive, decay, memory } = damping;
  const [middle, perXi, perEta, perZeta] = damper.gains;
  borne.fill(0);
  let [at, held] = [3 * damper.axis, 0];
  for (const zeta of nodes) {
    for (const eta of nodes) {
      for (const xi of nodes) {
        const factor = drive * Math.max(middle + perXi * xi + perEta * eta + perZeta * zeta, 0);
        for (let entry = at; entry < at + 3; entry++, held++) {
          borne[entry] = memory[held] + factor * g[entry];
          memory[held] = decay * borne[entry] - factor * g[entry];
        }
        at += 9;
      }
    }
  }
}
