// Keeps the contractions' operands within the range of 16-bit floats. A patch's u is scaled by a power of two, found
// anew at each step. The host divides each element's coefficients by another, which keeps its fluxes near its slopes.

// The element's power of two.
const SCALE_WORDS = 1u;

// The largest |u| goes under 16, as slopes are up to 60 times that, and fluxes several times more.
const WANTED_EXPONENT = 127u + 3u;
// Twelve octaves over the least unit of a packed field. Ahead of a wave, a patch's u may round to all zeros while its
// dampers or losses still remember a few such units, and scaled up further their fluxes would overflow.
const LEAST_MEASURED = 127u - 39u;

// Patches take the two by turns, so that one can be cleared while the other is read.
var<workgroup> patch_largest: array<atomic<u32>, 2>;
var<private> patch_shift: u32;

// The exponent is modulo 2³².
fn power_of_two(exponent: u32) -> f32 {
  return bitcast<f32>((127u + exponent) << 23u);
}

// A barrier must lie between every thread's call of this and any call of settle_scale.
fn measure_patch(largest: f32, patch_index: u32) {
  atomicMax(&patch_largest[patch_index & 1u], bitcast<u32>(largest));
}

fn settle_scale(thread: Thread, patch_index: u32) -> f32 {
  patch_shift = WANTED_EXPONENT - max(atomicLoad(&patch_largest[patch_index & 1u]) >> 23u, LEAST_MEASURED);
  if (thread.index == 0u) {
    atomicStore(&patch_largest[~patch_index & 1u], 0u);
  }
  return power_of_two(patch_shift);
}

fn clear_measures() {
  atomicStore(&patch_largest[0], 0u);
  atomicStore(&patch_largest[1], 0u);
  workgroupBarrier();
}

fn force_scale() -> f32 {
  return data_word(DATA_WORDS - 1u).x * power_of_two(0u - patch_shift);
}

// WGSL lets a device round towards zero, which would soften every solid. TRUNCATES says whether this one does.
fn to_halves(both: vec2f) -> u32 {
  return pack2x16float(bitcast<vec2f>(bitcast<vec2u>(both) + TRUNCATES * 0x1000u));
}
