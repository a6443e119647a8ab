// Stands in for sponge.wgsl within the domain.

const SPONGE_WORDS = 0u;

fn damp(k: u32, place: vec4f, site: u32, g: Gradient, flux: Gradient) -> Gradient {
  return flux;
}

fn keep_dampers() {}
