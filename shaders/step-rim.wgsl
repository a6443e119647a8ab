// Finishes the step at the rim points: w -= k · Σ partial forces and u += w. Absorbing points come last.
// Traffic: 68 bytes a point, and 16 for each patch that touches it.

struct Rim {
  first_point: u32,
  first_absorbing: u32,
  end: u32,
}

// k = dt² / m
@group(0) @binding(3) var<storage, read> point_weights: array<f32>;
@group(0) @binding(5) var<storage, read> rim_slots: array<vec4u>;
@group(0) @binding(7) var<uniform> rim: Rim;

@compute @workgroup_size(THREADS)
fn main(invocation: Invocation) {
  let index = thread_index(invocation, THREADS);
  let point = rim.first_point + index;
  if (point >= rim.end) {
    return;
  }
  let motion = load_motion(point);
  var next = motion.w - point_weights[point] * rim_force(rim_slots[index]);
  if (point >= rim.first_absorbing) {
    next = absorb(point - rim.first_absorbing, motion.w, next);
  }
  store_point(point, motion.u + next, next);
}
