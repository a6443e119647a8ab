// Adds the share of a step that comes from sources and from the other phase to u and w; see pushes.ts.

struct PushedPoint {
  point: u32,
  first_slot: u32,
  end: u32,
  // xx, yy, zz, xy, xz, yz
  response: array<f32, 6>,
}

@group(0) @binding(2) var<storage, read> pushed_points: array<PushedPoint>;
@group(0) @binding(3) var<storage, read> pushed_slots: array<u32>;
@group(0) @binding(4) var<storage, read> slot_forces: array<vec3f>;

fn push_point(index: u32) {
  if (index >= arrayLength(&pushed_points)) {
    return;
  }
  let pushed = pushed_points[index];
  let motion = load_motion(pushed.point);
  var force = vec3f();
  for (var at = pushed.first_slot; at < pushed.end; at++) {
    let slot = pushed_slots[at];
    // A load's slot is never written.
    force += slot_forces[slot];
    if (is_loaded(slot)) {
      force += load_on(slot);
    }
  }
  let r = pushed.response;
  let by = mat3x3f(r[0], r[3], r[4], r[3], r[1], r[5], r[4], r[5], r[2]) * force;
  store_point(pushed.point, motion.u + by, motion.w + by);
}

@compute @workgroup_size(THREADS)
fn push(invocation: Invocation) {
  push_point(thread_index(invocation, THREADS));
}
