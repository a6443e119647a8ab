// The pointwise physics of core/solver/cpu/media.ts, in either kind of Real. Row a of a gradient is the derivative along
// x_a, and row a of a flux the traction on a plane normal to x_a. `at` is the node's first coefficient.

@group(0) @binding(6) var<storage, read> moduli: array<Real>;

fn acoustic(g: Matrix, at: u32) -> Matrix {
  var flux = Matrix();
  for (var a = 0u; a < 3u; a++) {
    flux[a][0] = times(moduli[at], g[a][0]);
  }
  return flux;
}

// xx, yy, zz, yz, xz, xy
alias Voigt = array<Real, 6>;

// With the shear components doubled.
fn strain_of(g: Matrix) -> Voigt {
  return Voigt(g[0][0], g[1][1], g[2][2], add(g[1][2], g[2][1]), add(g[0][2], g[2][0]), add(g[0][1], g[1][0]));
}

fn flux_of(s: Voigt) -> Matrix {
  return Matrix(Triple(s[0], s[5], s[4]), Triple(s[5], s[1], s[3]), Triple(s[4], s[3], s[2]));
}

fn elastic(g: Matrix, at: u32) -> Matrix {
  let strain = strain_of(g);
  let pressure = times(moduli[at], add(add(strain[0], strain[1]), strain[2]));
  let mu = moduli[at + 1u];
  var stress = Voigt();
  for (var n = 0u; n < 3u; n++) {
    stress[n] = add(pressure, times(2.0 * mu, strain[n]));
    stress[n + 3u] = times(mu, strain[n + 3u]);
  }
  return flux_of(stress);
}

fn anisotropic(g: Matrix, at: u32) -> Matrix {
  let strain = strain_of(g);
  var stress = Voigt();
  for (var row = 0u; row < turns(6u); row++) {
    for (var column = 0u; column < turns(6u); column++) {
      let upper = min(row, column);
      let entry = upper * (11u - upper) / 2u + max(row, column);
      stress[row] = add(stress[row], times(moduli[at + entry], strain[column]));
    }
  }
  return flux_of(stress);
}
