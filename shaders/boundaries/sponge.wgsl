// The sponge's dampers, along the DAMPERS axes in DAMPED_AXES. A spring and a dashpot in series bear a part of the
// gradient along their axis, and add the medium's flux for it through that axis. For the weights, see sponge.ts.
// Traffic: 24 bytes a node and damper.

// The dampers' decays, and then for each its drive · gain, as terms in 1, ξ, η and ζ.
const SPONGE_WORDS = 1u + DAMPERS;

// Laid out [sheet][damper][component][column thread].
@group(0) @binding(8) var<storage, read_write> damper_memory: array<f32>;

alias DamperMemory = array<vec3f, DAMPERS>;

fn damper_address(sheet: u32, damper: u32, c: u32, thread: u32) -> u32 {
  return ((sheet * DAMPERS + damper) * COMPONENTS + c) * COLUMN_THREADS + thread;
}

fn load_damper_memory(sheet: u32, thread: u32) -> DamperMemory {
  var memory: DamperMemory;
  for (var damper = 0u; damper < DAMPERS; damper++) {
    for (var c = 0u; c < COMPONENTS; c++) {
      memory[damper][c] = damper_memory[damper_address(sheet, damper, c, thread)];
    }
  }
  return memory;
}

// `at` is where the element's SPONGE_WORDS begin, and `place` is (1, ξ, η, ζ).
fn damp(memory: DamperMemory, sheet: u32, thread: u32, at: u32, place: vec4f, site: u32, g: Gradient, flux: Gradient) -> Gradient {
  var total = flux;
  for (var damper = 0u; damper < DAMPERS; damper++) {
    const axis = u32(DAMPED_AXES[damper]);
    let driven = max(dot(element_data[at + 1u + damper], place), 0.0) * g[axis];
    var borne: Gradient;
    borne[axis] = memory[damper] + driven;
    total[axis] += flux_of(site, borne)[axis];
    let kept = element_data[at][damper] * borne[axis] - driven;
    for (var c = 0u; c < COMPONENTS; c++) {
      damper_memory[damper_address(sheet, damper, c, thread)] = kept[c];
    }
  }
  return total;
}
