// The metric of an element of no special shape, from the tangents of its map.

struct Metric {
  // Column a is J · ∇ξ_a.
  cofactors: mat3x3f,
  inverse_jacobian: f32,
}

fn metric_of(d_xi: vec3f, d_eta: vec3f, d_zeta: vec3f) -> Metric {
  let cofactors = mat3x3f(cross(d_eta, d_zeta), cross(d_zeta, d_xi), cross(d_xi, d_eta));
  return Metric(cofactors, 1.0 / dot(d_xi, cofactors[0]));
}

fn to_physical(metric: Metric, g: Gradient) -> Gradient {
  let physical = mat3x3f(g[0], g[1], g[2]) * transpose(metric.cofactors) * metric.inverse_jacobian;
  return Gradient(physical[0], physical[1], physical[2]);
}

fn to_reference(metric: Metric, flux: Gradient) -> Gradient {
  let reference = mat3x3f(flux[0], flux[1], flux[2]) * metric.cofactors;
  return Gradient(reference[0], reference[1], reference[2]);
}
