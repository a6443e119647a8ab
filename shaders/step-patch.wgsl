// Steps patches of elements: w -= k · K u and u += w at the points that a patch alone touches, where k = dt² / m.
// It leaves K u at its other points for step-rim.wgsl, and does not change those, so updating in place is safe.
// Traffic: 52 bytes an inner point, 28 a rim point.
//
// With AHEAD, a workgroup hides its own waits for memory, as it must where few fit a multiprocessor: it takes a run of
// patches, and asks for the next one's u, and the point numbers of the one after, before it starts on the one in hand.

// k = dt² / m
@group(0) @binding(3) var<storage, read> point_weights: array<f32>;

// The patch count and run length, a header for each patch, the rim points and the shapes; see patch-tables.ts.
@group(0) @binding(4) var<storage, read> patch_tables: array<u32>;

// A patch's points are numbered locally, the inner ones first. Thread t looks after t, t + THREADS and so on.
struct Patch {
  first_point: u32,
  inner_count: u32,
  point_count: u32,
  shape: u32,
  // Both are offset so that a rim point's local number indexes them.
  rim_points: u32,
  rim_slots: u32,
}

fn load_patch(index: u32) -> Patch {
  let at = HEADER_WORDS * (index + 1u);
  let inner_count = patch_tables[at + 1u];
  return Patch(
    patch_tables[at],
    inner_count,
    patch_tables[at + 2u],
    patch_tables[at + 3u],
    patch_tables[at + 4u] - inner_count,
    patch_tables[at + 5u] - inner_count,
  );
}

fn load_point_numbers(of_patch: Patch, thread: u32) -> array<u32, ROUNDS> {
  var points: array<u32, ROUNDS>;
  for (var round = 0u; round < ROUNDS; round++) {
    let local = min(thread + round * THREADS, of_patch.point_count - 1u);
    points[round] = of_patch.first_point + local;
    if (local >= of_patch.inner_count) {
      points[round] = patch_tables[of_patch.rim_points + local];
    }
  }
  return points;
}

struct Point {
  u: vec3f,
  // The point's element nodes in workgroup memory: two of 12 bits, and above them a link to two more, or 0.
  // Patches of one shape share these words, which therefore stay in the cache.
  nodes: u32,
}

const NO_NODE = 0xfffu;

fn load_points(of_patch: Patch, numbers: array<u32, ROUNDS>, thread: u32) -> array<Point, ROUNDS> {
  var points: array<Point, ROUNDS>;
  for (var round = 0u; round < ROUNDS; round++) {
    let local = min(thread + round * THREADS, of_patch.point_count - 1u);
    points[round] = Point(load_displacement(numbers[round]), patch_tables[of_patch.shape + local]);
  }
  return points;
}

fn linked_nodes(of_patch: Patch, nodes: u32) -> u32 {
  return patch_tables[of_patch.shape + of_patch.point_count + (nodes >> 24u) - 1u];
}

fn store_pair(nodes: u32, u: vec3f) {
  store_node(nodes & NO_NODE, u);
  if (((nodes >> 12u) & NO_NODE) != NO_NODE) {
    store_node((nodes >> 12u) & NO_NODE, u);
  }
}

fn sum_pair(nodes: u32) -> vec3f {
  var sum = load_node(nodes & NO_NODE);
  if (((nodes >> 12u) & NO_NODE) != NO_NODE) {
    sum += load_node((nodes >> 12u) & NO_NODE);
  }
  return sum;
}

fn copy_to_nodes(of_patch: Patch, point: Point) {
  var nodes = point.nodes;
  store_pair(nodes, point.u);
  while ((nodes >> 24u) != 0u) {
    nodes = linked_nodes(of_patch, nodes);
    store_pair(nodes, point.u);
  }
}

fn sum_over_nodes(of_patch: Patch, point: Point) -> vec3f {
  var nodes = point.nodes;
  var sum = sum_pair(nodes);
  while ((nodes >> 24u) != 0u) {
    nodes = linked_nodes(of_patch, nodes);
    sum += sum_pair(nodes);
  }
  return sum;
}

@compute @workgroup_size(THREADS)
fn main(
  @builtin(local_invocation_index) thread: u32,
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) dispatch: vec3u,
) {
  let first = workgroup_index(id, dispatch) * patch_tables[1];
  let end = min(first + patch_tables[1], patch_tables[0]);
  if (first >= end) {
    return;
  }
  var next_points = load_points(load_patch(first), load_point_numbers(load_patch(first), thread), thread);
  var next_numbers = load_point_numbers(load_patch(min(first + 1u, end - 1u)), thread);

  for (var index = first; index < end; index++) {
    let this_patch = load_patch(index);
    let points = next_points;
    for (var round = 0u; round < ROUNDS; round++) {
      if (thread + round * THREADS < this_patch.point_count) {
        copy_to_nodes(this_patch, points[round]);
      }
    }

    var changes: array<vec3f, ROUNDS>;
    var weights: array<f32, ROUNDS>;
    for (var round = 0u; round < ROUNDS; round++) {
      let local = thread + round * THREADS;
      if (local < this_patch.inner_count) {
        changes[round] = load_change(this_patch.first_point + local);
        weights[round] = point_weights[this_patch.first_point + local];
      }
    }
    if (AHEAD == 1u && index + 1u < end) {
      next_points = load_points(load_patch(index + 1u), next_numbers, thread);
      next_numbers = load_point_numbers(load_patch(min(index + 2u, end - 1u)), thread);
    }

    apply_stiffness(index, thread);

    for (var round = 0u; round < ROUNDS; round++) {
      let local = thread + round * THREADS;
      if (local < this_patch.point_count) {
        let force = sum_over_nodes(this_patch, points[round]);
        if (local < this_patch.inner_count) {
          let w = changes[round] - weights[round] * force;
          store_point(this_patch.first_point + local, points[round].u + w, w);
        } else {
          store_partial(this_patch.rim_slots + local, force);
        }
      }
    }
    if (AHEAD == 0u) {
      break;
    }
    workgroupBarrier();
  }
}
