// A rim point belongs to several patches, or to a boundary. Each patch leaves its share of K u in a slot of its own.

@group(0) @binding(2) var<storage, read_write> partial_forces: array<f32>;

fn load_partial(slot: u32) -> vec3f {
  let at = word_of(slot);
  return vec3f(partial_forces[at], partial_forces[at + BLOCK], partial_forces[at + 2u * BLOCK]);
}

fn store_partial(slot: u32, force: vec3f) {
  let at = word_of(slot);
  for (var c = 0u; c < 3u; c++) {
    partial_forces[at + c * BLOCK] = force[c];
  }
}
