// An isotropic elastic solid: σ = λ tr(ε) I + 2μ ε.

const MEDIUM_WORDS = 1u;

struct Material {
  lambda: f32,
  mu: f32,
}

fn load_material(at: u32) -> Material {
  return Material(element_data[at].x, element_data[at].y);
}

// g[a] is ∂u/∂x_a; the result's entry a is the traction on a plane normal to x_a.
fn stress(material: Material, g: Gradient) -> Gradient {
  let normal = material.lambda * (g[0].x + g[1].y + g[2].z) + 2.0 * material.mu * vec3f(g[0].x, g[1].y, g[2].z);
  let xy = material.mu * (g[0].y + g[1].x);
  let xz = material.mu * (g[0].z + g[2].x);
  let yz = material.mu * (g[1].z + g[2].y);
  return Gradient(vec3f(normal.x, xy, xz), vec3f(xy, normal.y, yz), vec3f(xz, yz, normal.z));
}
