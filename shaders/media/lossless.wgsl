// Stands in for relaxation.wgsl where nothing is lost.

fn relax(k: u32, site: u32, g: Gradient, flux: Gradient) -> Gradient {
  return flux;
}
