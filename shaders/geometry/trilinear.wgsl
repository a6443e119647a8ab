// Any hexahedron with straight edges. The metric is worked out from the map's seven terms at each node, which costs
// less than reading 36 bytes a node.

const GEOMETRY_WORDS = 6u;

// The map's tangents along a column: those along ξ and η are linear in ζ, and that along ζ is constant.
struct Column {
  d_xi: vec3f,
  d_xi_per_zeta: vec3f,
  d_eta: vec3f,
  d_eta_per_zeta: vec3f,
  d_zeta: vec3f,
}

// The term in ξ^i η^j ζ^k, for m = i + 2j + 4k.
fn map_term(m: u32) -> vec3f {
  let at = vec3u(0u, 1u, 2u) + 3u * (m - 1u);
  return vec3f(data_word(at.x / 4u)[at.x % 4u], data_word(at.y / 4u)[at.y % 4u], data_word(at.z / 4u)[at.z % 4u]);
}

fn column_geometry(xi: f32, eta: f32) -> Column {
  let d_xi_per_zeta = map_term(5u) + eta * map_term(7u);
  return Column(
    map_term(1u) + eta * map_term(3u),
    d_xi_per_zeta,
    map_term(2u) + xi * map_term(3u),
    map_term(6u) + xi * map_term(7u),
    map_term(4u) + eta * map_term(6u) + xi * d_xi_per_zeta,
  );
}

fn metric_at(column: Column, zeta: f32) -> Metric {
  let d_xi = column.d_xi + zeta * column.d_xi_per_zeta;
  let d_eta = column.d_eta + zeta * column.d_eta_per_zeta;
  return metric_of(d_xi, d_eta, column.d_zeta);
}
