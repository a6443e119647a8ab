// An isotropic elastic solid. Its one pair of coefficients is λ and μ.

fn flux_of(site: u32, g: Gradient) -> Gradient {
  return tractions_of(isotropic_stress(load_pair(site, 0u), strain_of(g)));
}
