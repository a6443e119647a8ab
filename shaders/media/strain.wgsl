// What the solids have in common.

// A stress, or a strain with its shear components doubled.
struct Symmetric {
  // xx, yy, zz
  normal: vec3f,
  // yz, xz, xy
  shear: vec3f,
}

// g[a] is ∂u/∂x_a.
fn strain_of(g: Gradient) -> Symmetric {
  return Symmetric(vec3f(g[0].x, g[1].y, g[2].z), vec3f(g[1].z + g[2].y, g[0].z + g[2].x, g[0].y + g[1].x));
}

// Entry a is the traction on a plane normal to x_a.
fn tractions_of(s: Symmetric) -> Gradient {
  return Gradient(vec3f(s.normal.x, s.shear.zy), vec3f(s.shear.z, s.normal.y, s.shear.x), vec3f(s.shear.yx, s.normal.z));
}

// σ = λ tr(ε) I + 2μ ε, for `lame` = (λ, μ).
fn isotropic_stress(lame: vec2f, e: Symmetric) -> Symmetric {
  return Symmetric(lame.x * (e.normal.x + e.normal.y + e.normal.z) + 2.0 * lame.y * e.normal, lame.y * e.shear);
}
