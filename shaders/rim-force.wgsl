// Adds up a rim point's partial forces, always in the same order, which is why runs repeat bit for bit.

// On an entry's last word: the rest of the slots are listed. On a listed slot: another follows.
const MORE = 0x80000000u;

@group(0) @binding(4) var<storage, read> slot_lists: array<u32>;

// Nearly every point has four slots or fewer, which are then all read at once.
fn rim_force(slots: vec4u) -> vec3f {
  var more = slots.w >= MORE;
  var force = load_partial(slots.x) + load_partial(slots.y) + load_partial(slots.z) + load_partial(select(slots.w, NO_SLOT, more));
  // Not within an `if` and `else`: without index clamps, SwiftShader then gives wrong sums.
  for (var at = slots.w - MORE; more; at++) {
    let slot = slot_lists[at];
    force += load_partial(slot & ~MORE);
    more = slot >= MORE;
  }
  return force;
}
