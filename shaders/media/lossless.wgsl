// Stands in for relaxation.wgsl where nothing is lost.

alias Memory = f32;

fn load_memory(sheet: u32, thread: u32) -> Memory {
  return 0.0;
}

fn relax(memory: Memory, sheet: u32, thread: u32, site: u32, g: Gradient, flux: Gradient) -> Gradient {
  return flux;
}
