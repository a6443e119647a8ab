// A curved element of 27 nodes. Word i + 3j + 9k is the map's term in ξ^i η^j ζ^k.

const GEOMETRY_WORDS = 27u;

// Along a column, each is a quadratic in ζ: column k of the matrix is its term in ζ^k.
struct Column {
  position: mat3x3f,
  d_xi: mat3x3f,
  d_eta: mat3x3f,
}

fn powers(x: f32) -> vec3f {
  return vec3f(1.0, x, x * x);
}

fn power_slopes(x: f32) -> vec3f {
  return vec3f(0.0, 1.0, 2.0 * x);
}

fn column_geometry(xi: f32, eta: f32) -> Column {
  var column: Column;
  for (var k = 0u; k < 3u; k++) {
    for (var j = 0u; j < 3u; j++) {
      let first = 3u * j + 9u * k;
      let line = mat3x3f(data_word(first).xyz, data_word(first + 1u).xyz, data_word(first + 2u).xyz);
      column.position[k] += powers(eta)[j] * (line * powers(xi));
      column.d_xi[k] += powers(eta)[j] * (line * power_slopes(xi));
      column.d_eta[k] += power_slopes(eta)[j] * (line * powers(xi));
    }
  }
  return column;
}

fn metric_at(column: Column, zeta: f32) -> Metric {
  return metric_of(column.d_xi * powers(zeta), column.d_eta * powers(zeta), column.position * power_slopes(zeta));
}
