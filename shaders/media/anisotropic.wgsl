// Any elastic solid: σ = C ε. The coefficients are the upper triangle of C by rows.

fn stiffness(site: u32, row: u32, column: u32) -> f32 {
  let upper = min(row, column);
  let entry = upper * (11u - upper) / 2u + max(row, column);
  return load_pair(site, entry / 2u)[entry % 2u];
}

fn flux_of(site: u32, g: Gradient) -> Gradient {
  let e = strain_of(g);
  var stress: Symmetric;
  for (var row = 0u; row < 3u; row++) {
    for (var column = 0u; column < 3u; column++) {
      stress.normal[row] += stiffness(site, row, column) * e.normal[column];
      stress.normal[row] += stiffness(site, row, column + 3u) * e.shear[column];
      stress.shear[row] += stiffness(site, row + 3u, column) * e.normal[column];
      stress.shear[row] += stiffness(site, row + 3u, column + 3u) * e.shear[column];
    }
  }
  return tractions_of(stress);
}
