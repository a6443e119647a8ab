import { type Attenuation, isFluid, lameConstants, type Material } from '../model/material.ts';

/** How a medium turns a gradient into a flux. CONTRIBUTING.md lists the function that each has in every kernel. */
export const LAWS = ['acoustic', 'elastic', 'anisotropic'] as const;
export type Law = (typeof LAWS)[number];

/** The coefficients that a law takes at a node: 1/ρ; λ and μ; or 21 constants, as a Material has them. */
export const LAW_WIDTHS: Readonly<Record<Law, number>> = { acoustic: 1, elastic: 2, anisotropic: 21 };

export function lawOf(material: Material): Law {
  return isFluid(material) ? 'acoustic' : material.stiffness ? 'anisotropic' : 'elastic';
}

export function isLossy(material: Material): boolean {
  return !isFluid(material) && (material.qMu !== undefined || material.qKappa !== undefined);
}

/** What stands for mass in the equation of motion: ρ in a solid, and 1/κ in a fluid. */
export function inertiaOf(material: Material): number {
  return isFluid(material) ? 1 / (material.rho * material.vp ** 2) : material.rho;
}

/** Adds an isotropic solid to the 21 constants that start at `at`. */
export function addIsotropic(constants: Float64Array | Float32Array, at: number, lambda: number, mu: number): void {
  for (const normal of [0, 6, 11]) constants[at + normal] += lambda + 2 * mu;
  for (const cross of [1, 2, 7]) constants[at + cross] += lambda;
  for (const shear of [15, 18, 20]) constants[at + shear] += mu;
}

/** Arrays of coefficients, laid out [node][coefficient]. */
export interface Coefficients {
  /** The law's own; unrelaxed, where there are losses. */
  readonly moduli: Float64Array | Float32Array;
  /** What each standard linear solid takes from λ and from μ once it has relaxed. Empty where there are no losses. */
  readonly defects: Float64Array | Float32Array;
}

/** Writes a node's coefficients over zeros. An isotropic material may be written under the anisotropic law. */
export function writeCoefficients(
  material: Material,
  law: Law,
  attenuation: Attenuation | undefined,
  { moduli, defects }: Coefficients,
  node: number,
): void {
  if (law === 'acoustic') {
    moduli[node] = 1 / material.rho;
    return;
  }
  const given = lameConstants(material);
  let { lambda, mu } = material.stiffness ? { lambda: 0, mu: 0 } : given;
  if (attenuation) {
    const kappa = given.lambda + (2 * given.mu) / 3;
    const shear = material.qMu === undefined ? undefined : attenuation.relaxation(material.qMu);
    const bulk = material.qKappa === undefined ? undefined : attenuation.relaxation(material.qKappa);
    const muGain = given.mu * ((shear?.unrelaxed ?? 1) - 1);
    lambda += kappa * ((bulk?.unrelaxed ?? 1) - 1) - (2 * muGain) / 3;
    mu += muGain;
    const count = attenuation.times.length;
    for (let solid = 0, at = 2 * count * node; solid < count; solid++, at += 2) {
      const muDefect = given.mu * (shear?.defects[solid] ?? 0);
      defects[at] = kappa * (bulk?.defects[solid] ?? 0) - (2 * muDefect) / 3;
      defects[at + 1] = muDefect;
    }
  }
  if (law === 'elastic') {
    moduli[2 * node] = lambda;
    moduli[2 * node + 1] = mu;
  } else {
    if (material.stiffness) moduli.set(material.stiffness, LAW_WIDTHS.anisotropic * node);
    addIsotropic(moduli, LAW_WIDTHS.anisotropic * node, lambda, mu);
  }
}
