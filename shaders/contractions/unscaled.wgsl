// Stands in for scaled.wgsl where the contractions' operands have the range of 32-bit floats.

const SCALE_WORDS = 0u;
const patch_shift = 0u;

fn clear_measures() {}

fn measure_patch(largest: f32, patch_index: u32) {}

fn settle_scale(thread: Thread, patch_index: u32) -> f32 {
  return 1.0;
}

fn force_scale() -> f32 {
  return 1.0;
}
