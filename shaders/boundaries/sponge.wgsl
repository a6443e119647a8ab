// The sponge's dampers, along the DAMPERS axes in DAMPED_AXES. A spring and a dashpot in series bear a part of the
// gradient along their axis, and add the medium's flux for it through that axis. For the weights, see sponge.ts.
// Traffic: 26 bytes a node and damper, or 13 in 16 bits.

// The dampers' decays, and then for each its drive · gain, as terms in 1, ξ, η and ζ.
const SPONGE_WORDS = 1u + DAMPERS;
const SPONGE = GEOMETRY_WORDS + MEDIUM_WORDS;

// A damper's block has one scale for the whole column, so it is written when that is done.
var<private> damped: array<array<vec3f, N>, DAMPERS>;

// `place` is (1, ξ, η, ζ).
fn damp(k: u32, place: vec4f, site: u32, g: Gradient, flux: Gradient) -> Gradient {
  var total = flux;
  for (var damper = 0u; damper < DAMPERS; damper++) {
    const axis = u32(DAMPED_AXES[damper]);
    let driven = max(dot(data_word(SPONGE + 1u + damper), place), 0.0) * g[axis];
    var borne: Gradient;
    for (var c = 0u; c < COMPONENTS; c++) {
      borne[axis][c] = recall(FIRST_DAMPER + damper * DAMPER_VALUES, COMPONENTS * k + c) + driven[c];
    }
    total[axis] += flux_of(site, borne)[axis];
    damped[damper][k] = data_word(SPONGE)[damper] * borne[axis] - driven;
  }
  return total;
}

fn keep_dampers() {
  for (var damper = 0u; damper < DAMPERS; damper++) {
    const block = FIRST_DAMPER + damper * DAMPER_VALUES;
    var sizes = vec3f();
    for (var k = 0u; k < N; k++) {
      sizes = max(sizes, abs(damped[damper][k]));
    }
    let pivot = rescale(block, max(max(sizes.x, sizes.y), sizes.z));
    for (var k = 0u; k < N; k++) {
      for (var c = 0u; c < COMPONENTS; c++) {
        keep(block, COMPONENTS * k + c, pivot, damped[damper][k][c]);
      }
    }
  }
}
