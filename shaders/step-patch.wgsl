// One workgroup steps one patch: w -= k · K u and u += w at the points that it alone touches, where k = dt² / m.
// It leaves K u at its other points for step-rim.wgsl, and does not change those, so updating in place is safe.
// Traffic: 52 bytes an inner point, 28 a rim point.

@group(0) @binding(3) var<storage, read> inverse_mass: array<f32>;
// The patch count, a header for each patch, the shapes and the rim points; see patch-layout.ts.
@group(0) @binding(4) var<storage, read> patch_tables: array<u32>;

// A shape's entry for a point: its first node in workgroup memory, its second (or where the rest are listed, if it has
// more than two), and how many it has. Patches of one shape share entries, which therefore stay in the cache.
fn node_count(entry: u32) -> u32 {
  return entry >> 24u;
}

fn first_node(entry: u32) -> u32 {
  return entry & 0xfffu;
}

fn later_node(shape: u32, entry: u32, n: u32) -> u32 {
  let second = (entry >> 12u) & 0xfffu;
  if (node_count(entry) == 2u) {
    return second;
  }
  return patch_tables[shape + second + n - 1u];
}

@compute @workgroup_size(THREADS)
fn main(
  @builtin(local_invocation_index) thread: u32,
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) dispatch: vec3u,
) {
  let index = workgroup_index(id, dispatch);
  if (index >= patch_tables[0]) {
    return;
  }
  let header = HEADER_WORDS * (index + 1u);
  let first_point = patch_tables[header];
  let inner_count = patch_tables[header + 1u];
  let point_count = patch_tables[header + 2u];
  let shape = patch_tables[header + 3u];
  // Both count from the patch's first point, although the inner points have no part in them.
  let rim_points = patch_tables[header + 4u] - inner_count;
  let rim_slots = patch_tables[header + 5u] - inner_count;

  // Each thread looks after ROUNDS points. All its loads go out before any is used, so that their waits overlap.
  var entries: array<u32, ROUNDS>;
  var points: array<u32, ROUNDS>;
  var u: array<vec3f, ROUNDS>;
  for (var round = 0u; round < ROUNDS; round++) {
    let local = min(thread + round * THREADS, point_count - 1u);
    entries[round] = patch_tables[shape + local];
    points[round] = first_point + local;
    if (local >= inner_count) {
      points[round] = patch_tables[rim_points + local];
    }
  }
  for (var round = 0u; round < ROUNDS; round++) {
    u[round] = load_displacement(points[round]);
  }
  for (var round = 0u; round < ROUNDS; round++) {
    if (thread + round * THREADS < point_count) {
      store_node(first_node(entries[round]), u[round]);
      for (var n = 1u; n < node_count(entries[round]); n++) {
        store_node(later_node(shape, entries[round], n), u[round]);
      }
    }
  }

  // Asked for now and used after the elements' work, which hides the wait: 7 % faster.
  var w: array<vec3f, ROUNDS>;
  var k: array<f32, ROUNDS>;
  for (var round = 0u; round < ROUNDS; round++) {
    let local = thread + round * THREADS;
    if (local < inner_count) {
      w[round] = load_change(first_point + local);
      k[round] = inverse_mass[first_point + local];
    }
  }

  apply_stiffness(index * ELEMENTS, thread);

  for (var round = 0u; round < ROUNDS; round++) {
    let local = thread + round * THREADS;
    if (local < point_count) {
      var force = load_node(first_node(entries[round]));
      for (var n = 1u; n < node_count(entries[round]); n++) {
        force += load_node(later_node(shape, entries[round], n));
      }
      if (local < inner_count) {
        let next = w[round] - k[round] * force;
        store_point(first_point + local, u[round] + next, next);
      } else {
        store_partial(rim_slots + local, force);
      }
    }
  }
}
