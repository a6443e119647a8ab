// A column's state in 32-bit floats, which need no scale.

const CHUNK_VALUES = 4u;
const SCALE_VALUES = 0u;

fn recall(block: u32, index: u32) -> f32 {
  return bitcast<f32>(column_state[(block + index) / 4u][(block + index) % 4u]);
}

fn rescale(block: u32, largest: f32) -> f32 {
  return 0.0;
}

fn keep(block: u32, index: u32, pivot: f32, value: f32) {
  column_state[(block + index) / 4u][(block + index) % 4u] = bitcast<u32>(value);
}
