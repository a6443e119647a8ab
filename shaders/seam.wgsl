// Sums forces across ranks; see seam.ts. `post` follows halo.wgsl's `send`, and `collect` comes before its `receive`.

// Among a point's terms, this rank's own share.
const OWN = 0xffffffffu;

@group(0) @binding(0) var<storage, read_write> halo: array<vec4f>;
// The copies of point p in this rank's partitions are the halo's from first_slots[p] up to first_slots[p + 1].
@group(0) @binding(1) var<storage, read> first_slots: array<u32>;
@group(0) @binding(2) var<storage, read> posted: array<u32>;
@group(0) @binding(3) var<storage, read> term_starts: array<u32>;
@group(0) @binding(4) var<storage, read> terms: array<u32>;
// The phases lie end to end in these two, so that one read and one write serve both.
@group(0) @binding(5) var<storage, read_write> outgoing: array<f32>;
@group(0) @binding(6) var<storage, read> incoming: array<f32>;
@group(0) @binding(7) var<uniform> first_value: u32;

fn own_share(point: u32) -> vec3f {
  var share = vec3f();
  for (var slot = first_slots[point]; slot < first_slots[point + 1u]; slot++) {
    share += halo[slot].xyz;
  }
  return share;
}

@compute @workgroup_size(THREADS)
fn post(invocation: Invocation) {
  let slot = thread_index(invocation, THREADS);
  if (slot < arrayLength(&posted)) {
    let share = own_share(posted[slot]);
    for (var axis = 0u; axis < COMPONENTS; axis++) {
      outgoing[first_value + COMPONENTS * slot + axis] = share[axis];
    }
  }
}

// Leaves the total with a point's first copy, and nothing with the others.
@compute @workgroup_size(THREADS)
fn collect(invocation: Invocation) {
  let point = thread_index(invocation, THREADS);
  if (point + 1u >= arrayLength(&first_slots)) {
    return;
  }
  let own = own_share(point);
  var total = vec3f();
  for (var term = term_starts[point]; term < term_starts[point + 1u]; term++) {
    let slot = terms[term];
    var share = own;
    if (slot != OWN) {
      for (var axis = 0u; axis < COMPONENTS; axis++) {
        share[axis] = incoming[first_value + COMPONENTS * slot + axis];
      }
    }
    total += share;
  }
  for (var slot = first_slots[point]; slot < first_slots[point + 1u]; slot++) {
    halo[slot] = vec4f(total, 0.0);
    total = vec3f();
  }
}
