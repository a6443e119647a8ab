// A rectangle on the map, with vertical edges and any heights at its corners: the usual element under terrain.
// It needs one division a column and under half the arithmetic of a general element.

const GEOMETRY_WORDS = 3u;

struct Metric {
  // ∂ξ/∂x, ∂η/∂y, ∂ζ/∂z
  scales: vec3f,
  jacobian: f32,
  // ∂ζ/∂x and ∂ζ/∂y
  tilt: vec2f,
}

struct Column {
  middle: Metric,
  tilt_per_zeta: vec2f,
}

fn column_geometry(xi: f32, eta: f32) -> Column {
  // The terms of z in ζ times 1, ξ, η and ξη; its terms in ξ, η and ξη, and the map's area; ∂ξ/∂x and ∂η/∂y.
  let rise = data_word(0u);
  let level = data_word(1u).xyz;
  let footprint = vec3f(data_word(2u).xy, data_word(1u).w);
  let half_height = rise.x + xi * rise.y + eta * (rise.z + xi * rise.w);
  let scales = vec3f(footprint.xy, 1.0 / half_height);
  let slope_to_tilt = -scales.z * scales.xy;
  let tilt = slope_to_tilt * (level.xy + level.z * vec2f(eta, xi));
  return Column(Metric(scales, footprint.z * half_height, tilt), slope_to_tilt * (rise.yz + rise.w * vec2f(eta, xi)));
}

fn metric_at(column: Column, zeta: f32) -> Metric {
  return Metric(column.middle.scales, column.middle.jacobian, column.middle.tilt + zeta * column.tilt_per_zeta);
}

fn to_physical(m: Metric, g: Gradient) -> Gradient {
  return Gradient(m.scales.x * g[0] + m.tilt.x * g[2], m.scales.y * g[1] + m.tilt.y * g[2], m.scales.z * g[2]);
}

fn to_reference(m: Metric, flux: Gradient) -> Gradient {
  let areas = m.jacobian * m.scales;
  let tilt = m.jacobian * m.tilt;
  return Gradient(areas.x * flux[0], areas.y * flux[1], tilt.x * flux[0] + tilt.y * flux[1] + areas.z * flux[2]);
}
