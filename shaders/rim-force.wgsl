// Adds up a rim point's partial forces, always in the same order, which is why runs repeat bit for bit.

const NO_SLOT = 0xffffffffu;
// On an entry's second word: the rest of the slots are listed. On a listed slot: another follows.
const MORE = 0x80000000u;

@group(0) @binding(4) var<storage, read> slot_lists: array<u32>;

fn rim_force(slots: vec2u) -> vec3f {
  var force = load_partial(slots.x);
  if (slots.y < MORE) {
    force += load_partial(slots.y);
  }
  // Not an `else`: without index clamps, SwiftShader gives wrong sums for a loop nested in one.
  var more = slots.y >= MORE && slots.y != NO_SLOT;
  for (var at = slots.y - MORE; more; at++) {
    let slot = slot_lists[at];
    force += load_partial(slot & ~MORE);
    more = slot >= MORE;
  }
  return force;
}
