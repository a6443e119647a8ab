// A patch leaves its share of K u, at each point that is not its own, in a slot.

// Never written, so that it stands for no force.
const NO_SLOT = 0u;

@group(0) @binding(2) var<storage, read_write> partial_forces: array<Slot>;

fn load_partial(slot: u32) -> vec3f {
  return force_in(partial_forces[slot]);
}

fn store_partial(slot: u32, force: vec3f) {
  partial_forces[slot] = slot_for(force);
}
