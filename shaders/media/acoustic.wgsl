// A fluid, whose potential χ is the field's one component. The flux is the displacement ∇χ / ρ; its coefficient is 1/ρ.

fn flux_of(site: u32, g: Gradient) -> Gradient {
  let buoyancy = load_pair(site, 0u).x;
  return Gradient(buoyancy * g[0], buoyancy * g[1], buoyancy * g[2]);
}
