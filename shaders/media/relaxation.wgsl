// Constant Q, from SOLIDS standard linear solids. Each has a relaxed strain ζ, with τ ζ′ = ε − ζ, and takes an isotropic
// stress off the unrelaxed one; the last SOLIDS pairs of coefficients are its λ and μ. For the weights, see relaxation.ts.
// Traffic: 48 bytes a node and solid, or 26 in 16 bits.

fn relax(k: u32, site: u32, g: Gradient, flux: Gradient) -> Gradient {
  let block = k * LEVEL_VALUES;
  let e = strain_of(g);
  var lost_pressure = 0.0;
  var lost: Symmetric;
  var kept: array<Symmetric, SOLIDS>;
  var largest = 0.0;
  for (var solid = 0u; solid < SOLIDS; solid++) {
    const now = RELAXATION[3u * solid];
    const decay = RELAXATION[3u * solid + 1u];
    const next = RELAXATION[3u * solid + 2u];
    var relaxed: Symmetric;
    for (var c = 0u; c < 3u; c++) {
      relaxed.normal[c] = fma(now, e.normal[c], recall(block, 6u * solid + c));
      relaxed.shear[c] = fma(now, e.shear[c], recall(block, 6u * solid + 3u + c));
    }
    let lame = load_pair(site, PAIRS - SOLIDS + solid);
    lost_pressure = fma(lame.x, relaxed.normal.x + relaxed.normal.y + relaxed.normal.z, lost_pressure);
    lost = Symmetric(fma(lame.yyy, relaxed.normal, lost.normal), fma(lame.yyy, relaxed.shear, lost.shear));
    kept[solid] = Symmetric(decay * relaxed.normal + next * e.normal, decay * relaxed.shear + next * e.shear);
    for (var c = 0u; c < 3u; c++) {
      largest = max(largest, max(abs(kept[solid].normal[c]), abs(kept[solid].shear[c])));
    }
  }
  let pivot = rescale(block, largest);
  for (var solid = 0u; solid < SOLIDS; solid++) {
    for (var c = 0u; c < 3u; c++) {
      keep(block, 6u * solid + c, pivot, kept[solid].normal[c]);
      keep(block, 6u * solid + 3u + c, pivot, kept[solid].shear[c]);
    }
  }
  let tractions = tractions_of(Symmetric(lost_pressure + 2.0 * lost.normal, lost.shear));
  return Gradient(flux[0] - tractions[0], flux[1] - tractions[1], flux[2] - tractions[2]);
}
