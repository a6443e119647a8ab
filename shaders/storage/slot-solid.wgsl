// A solid's partial force has a fourth word, so that it moves in one access. That word is used, as a factor of 1, since
// a register that is loaded and never read makes NVIDIA's compiler wait for the load as soon as it wants the register.

alias Slot = vec4f;

fn force_in(slot: Slot) -> vec3f {
  return slot.xyz * slot.w;
}

fn slot_for(force: vec3f) -> Slot {
  return vec4f(force, 1.0);
}
