/** A solid, or a fluid if vs is 0: speeds in m/s, density in kg/m³. */
export interface Material {
  readonly vp: number;
  readonly vs: number;
  readonly rho: number;
  /** Quality factors in bulk and shear. Without one there is no such loss, and a fluid has none. */
  readonly qKappa?: number;
  readonly qMu?: number;
  /**
   * An anisotropic solid's 21 constants in Pa: the upper triangle by rows, in the order xx, yy, zz, yz, xz, xy.
   * vp and vs then describe the isotropic solid that stands for it at absorbing faces and in its losses.
   */
  readonly stiffness?: readonly number[];
}

/** A material that may vary from place to place. Its own values are then typical ones, and tell fluid from solid. */
export interface MaterialField extends Material {
  /** The material at model coordinates. */
  readonly at?: (x: number, y: number, z: number) => Material;
}

/** A modulus M(ω) = M₀ · (unrelaxed − Σ defects[l] / (1 + iω τ_l)), where M₀ is the one that the speeds give. */
export interface Relaxation {
  readonly unrelaxed: number;
  readonly defects: readonly number[];
}

/** The standard linear solids with which a whole model imitates constant Q. */
export interface Attenuation {
  /** The relaxation times τ, in seconds. */
  readonly times: readonly number[];
  /** If given, the losses also repeat the error of SPECFEM3D's time stepping, exactly so at this frequency, Hz. */
  readonly extrapolatedAt?: number;
  /** Called at every node of a varying material, so it must be quick. */
  readonly relaxation: (q: number) => Relaxation;
}

export function isFluid({ vs }: Material): boolean {
  return vs === 0;
}

/** Lamé's constants, in Pa. */
export function lameConstants({ vp, vs, rho }: Material): { lambda: number; mu: number } {
  const mu = rho * vs * vs;
  return { lambda: rho * vp * vp - 2 * mu, mu };
}

/** The speed of S waves at a point, or of sound in a fluid. */
export function slowestAt(field: MaterialField, [x, y, z]: readonly number[]): number {
  const { vp, vs } = field.at?.(x, y, z) ?? field;
  return vs || vp;
}
