// A column's state in whole numbers of 16 bits. A block begins with a power of two, found anew at each step, which is the
// exponent of a pivot: a float whose last place is the block's unit. Adding the pivot rounds to nearest on any device,
// and leaves the digits in the sum's low bits. Zeros stand for values too small to matter.

const CHUNK_VALUES = 8u;
const SCALE_VALUES = 1u;

const MIDDLE = 0x8000u;

fn half_at(at: u32) -> u32 {
  return extractBits(column_state[at / 8u][at / 2u % 4u], 16u * (at % 2u), 16u);
}

fn set_half(at: u32, bits: u32) {
  let word = column_state[at / 8u][at / 2u % 4u];
  column_state[at / 8u][at / 2u % 4u] = select((word & 0xffff0000u) | (bits & 0xffffu), (word & 0xffffu) | (bits << 16u), at % 2u == 1u);
}

// What is kept does not depend on the patch's own scale, `patch_shift`.
fn recall(block: u32, index: u32) -> f32 {
  let exponent = u32(max(i32(half_at(block) + patch_shift), 0)) << 23u;
  return bitcast<f32>(exponent | half_at(block + 1u + index)) - bitcast<f32>(exponent | MIDDLE);
}

// Returns the pivot for a block's new values.
fn rescale(block: u32, largest: f32) -> f32 {
  // The factor allows for rounding up.
  let exponent = (bitcast<u32>(1.0001 * largest) >> 23u) + 9u;
  set_half(block, u32(max(i32(exponent - patch_shift), 0)));
  return bitcast<f32>((exponent << 23u) | MIDDLE);
}

fn keep(block: u32, index: u32, pivot: f32, value: f32) {
  set_half(block + 1u + index, bitcast<u32>(value + pivot));
}
