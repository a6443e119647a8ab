// A rim point belongs to several patches, or to a boundary. Each patch leaves its share of K u in a slot of its own.

@group(0) @binding(2) var<storage, read_write> partial_forces: array<f32>;

fn load_partial(slot: u32) -> vec3f {
  var force = vec3f();
  for (var c = 0u; c < COMPONENTS; c++) {
    force[c] = partial_forces[word_of(slot) + c * BLOCK];
  }
  return force;
}

fn store_partial(slot: u32, force: vec3f) {
  let at = word_of(slot);
  for (var c = 0u; c < COMPONENTS; c++) {
    partial_forces[at + c * BLOCK] = force[c];
  }
}
