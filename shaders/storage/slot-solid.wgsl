// A solid's partial force has a fourth word, so that it moves in one access.

alias Slot = vec4f;

fn force_in(slot: Slot) -> vec3f {
  return slot.xyz;
}

fn slot_for(force: vec3f) -> Slot {
  return vec4f(force, 0.0);
}
