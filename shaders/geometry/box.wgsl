// A box with its edges along x, y and z: the map only scales each axis.

const GEOMETRY_WORDS = 1u;

struct Metric {
  // ∂ξ/∂x, ∂η/∂y, ∂ζ/∂z
  scales: vec3f,
  jacobian: f32,
}

fn column_geometry(xi: f32, eta: f32) -> Metric {
  return Metric(data_word(0u).xyz, data_word(0u).w);
}

fn metric_at(column: Metric, zeta: f32) -> Metric {
  return column;
}

fn to_physical(metric: Metric, g: Gradient) -> Gradient {
  return Gradient(metric.scales.x * g[0], metric.scales.y * g[1], metric.scales.z * g[2]);
}

fn to_reference(metric: Metric, flux: Gradient) -> Gradient {
  let areas = metric.jacobian * metric.scales;
  return Gradient(areas.x * flux[0], areas.y * flux[1], areas.z * flux[2]);
}
