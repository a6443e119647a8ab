// Steps patches of elements: w -= k · K u and u += w at a patch's own points, where k = dt² / m. At its other points it
// leaves K u for a later dispatch, which no patch of this one changes, so updating in place is safe.
// Traffic in single precision: 52 bytes an own point and 20 more if it was handed over; 36 for each of the others.
//
// With AHEAD, a workgroup hides its own waits for memory, as it must where few fit a multiprocessor: it takes a run of
// patches, and asks for the next one's points, and the links of the one after, before it has finished the one in hand.
// NVIDIA's compiler waits for all such requests at the first use of any. So they go in two lots, each made after the
// other has been used: what the physics needs, and once that has freed its registers, what the points need.
// It also puts off reading a read-only buffer until the value is used, so those of both lots are declared writable.

// k = dt² / m
@group(0) @binding(3) var<storage, read_write> point_weights: array<f32>;

// The first `longer` runs have one patch more than `run_length`.
struct Group {
  runs: u32,
  run_length: u32,
  longer: u32,
}

@group(0) @binding(8) var<uniform> this_group: Group;

// The run's headers, so that no request has to wait for one.
var<workgroup> run: array<Patch, LONGEST_RUN>;

// What a step needs at an own point, besides u and the patch's force.
struct Inertia {
  rest: vec2f,
  weight: f32,
  handed: Slot,
}

fn is_handed(of_patch: Patch, local: u32) -> bool {
  return local - of_patch.inner_count < of_patch.own_count - of_patch.inner_count;
}

fn fetch_inertia(of_patch: Patch, points: array<Point, ROUNDS>, thread: u32) -> array<Inertia, ROUNDS> {
  var inertia: array<Inertia, ROUNDS>;
  for (var round = 0u; round < ROUNDS; round++) {
    let local = thread + round * THREADS;
    let point = of_patch.first_point + select(0u, local, round < INNER_ROUNDS || local < of_patch.own_count);
    inertia[round].rest = fetch_rest(point);
    inertia[round].weight = point_weights[point];
    if (RECEIVES == 1u && round >= INNER_ROUNDS) {
      inertia[round].handed = partial_forces[select(NO_SLOT, points[round].link, is_handed(of_patch, local))];
    }
  }
  return inertia;
}

fn largest_of(points: array<Point, ROUNDS>) -> f32 {
  var sizes = vec3f();
  for (var round = 0u; round < ROUNDS; round++) {
    sizes = max(sizes, abs(displacement_of(points[round].fetched)));
  }
  return max(max(sizes.x, sizes.y), sizes.z);
}

fn spread_points(of_patch: Patch, points: array<Point, ROUNDS>, thread: u32, scale: f32) {
  for (var round = 0u; round < ROUNDS; round++) {
    if (round < INNER_ROUNDS || thread + round * THREADS < of_patch.point_count) {
      copy_to_nodes(of_patch, points[round], scale * displacement_of(points[round].fetched));
    }
  }
}

fn step_points(of_patch: Patch, points: array<Point, ROUNDS>, inertia: array<Inertia, ROUNDS>, thread: u32) {
  for (var round = 0u; round < ROUNDS; round++) {
    let local = thread + round * THREADS;
    if (round < INNER_ROUNDS || local < of_patch.point_count) {
      let force = sum_over_nodes(of_patch, points[round]);
      if (round < INNER_ROUNDS || local < of_patch.own_count) {
        let fetched = points[round].fetched;
        let own = inertia[round];
        let w = change_of(fetched, own.rest) - own.weight * (force + force_in(own.handed));
        store_point(of_patch.first_point + local, displacement_of(fetched) + w, w);
      } else {
        store_partial(of_patch.slots + local, force);
      }
    }
  }
}

@compute @workgroup_size(THREADS)
fn main(thread: Thread, @builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) dispatch: vec3u) {
  let own_run = workgroup_index(id, dispatch);
  if (own_run >= this_group.runs) {
    return;
  }
  let first = own_run * this_group.run_length + min(own_run, this_group.longer);
  let last = first + this_group.run_length - u32(own_run >= this_group.longer);
  if (thread.index <= last - first) {
    run[thread.index] = load_patch(first + thread.index);
  }
  var next_points = fetch_points(load_patch(first), fetch_links(load_patch(first), thread.index), thread.index);
  var next_links = fetch_links(load_patch(min(first + 1u, last)), thread.index);
  var seat = seat_of(thread);
  prepare_contractions(thread);
  clear_measures();

  for (var index = first; index <= last; index++) {
    let points = next_points;
    measure_patch(largest_of(points), index);
    workgroupBarrier();
    spread_points(run[index - first], points, thread.index, settle_scale(thread, index));

    seat.patch_index = index;
    seat.taken = seat.element < run[index - first].elements;
    fetch_column(seat);
    let through_zeta = find_fluxes(thread, seat);
    let inertia = fetch_inertia(run[index - first], points, thread.index);
    if (AHEAD == 1u) {
      next_points = fetch_points(run[min(index + 1u, last) - first], next_links, thread.index);
      next_links = fetch_links(run[min(index + 2u, last) - first], thread.index);
    }
    diverge(thread, seat, through_zeta);
    step_points(run[index - first], points, inertia, thread.index);
    if (AHEAD == 0u) {
      break;
    }
  }
}
