// Sums forces across partitions. Every partition runs `send` before any runs `receive`.

struct HaloPoint {
  // This partition's partial forces, as rim_force takes them.
  slots: vec4u,
  // The slot from which step-rim.wgsl takes the total.
  total_slot: u32,
  own: u32,
  first: u32,
  copies: u32,
}

@group(0) @binding(5) var<storage, read> halo_points: array<HaloPoint>;
@group(0) @binding(6) var<storage, read_write> halo: array<vec4f>;

@compute @workgroup_size(THREADS)
fn send(invocation: Invocation) {
  let index = thread_index(invocation, THREADS);
  if (index < arrayLength(&halo_points)) {
    halo[halo_points[index].own] = vec4f(rim_force(halo_points[index].slots), 0.0);
  }
}

@compute @workgroup_size(THREADS)
fn receive(invocation: Invocation) {
  let index = thread_index(invocation, THREADS);
  if (index < arrayLength(&halo_points)) {
    let point = halo_points[index];
    var total = vec3f();
    for (var copy = 0u; copy < point.copies; copy++) {
      total += halo[point.first + copy].xyz;
    }
    store_partial(point.total_slot, total);
  }
}
