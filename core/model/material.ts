/** An isotropic elastic solid: speeds in m/s, density in kg/m³. */
export interface Material {
  readonly vp: number;
  readonly vs: number;
  readonly rho: number;
}

/** Lamé's constants, in Pa. */
export function lameConstants({ vp, vs, rho }: Material): { lambda: number; mu: number } {
  const mu = rho * vs * vs;
  return { lambda: rho * vp * vp - 2 * mu, mu };
}
