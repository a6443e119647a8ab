// Stands in for sponge.wgsl within the domain.

const SPONGE_WORDS = 0u;

alias DamperMemory = f32;

fn load_damper_memory(sheet: u32, thread: u32) -> DamperMemory {
  return 0.0;
}

fn damp(memory: DamperMemory, sheet: u32, thread: u32, at: u32, place: vec4f, site: u32, g: Gradient, flux: Gradient) -> Gradient {
  return flux;
}
