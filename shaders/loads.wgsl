// Adds the sources' share of a step to u and w. The step is linear, so the other kernels need not know of sources.

struct LoadedPoint {
  point: u32,
  first_push: u32,
  end: u32,
}

struct Push {
  by: vec3f,
  load: u32,
}

@group(0) @binding(2) var<storage, read> loaded_points: array<LoadedPoint>;
@group(0) @binding(3) var<storage, read> pushes: array<Push>;
@group(0) @binding(4) var<storage, read> amplitudes: array<f32>;

@compute @workgroup_size(THREADS)
fn main(invocation: Invocation) {
  let index = thread_index(invocation, THREADS);
  if (index >= arrayLength(&loaded_points)) {
    return;
  }
  let loaded = loaded_points[index];
  var total = vec3f();
  for (var at = loaded.first_push; at < loaded.end; at++) {
    total += amplitudes[this_step.first_amplitude + pushes[at].load] * pushes[at].by;
  }
  store_point(loaded.point, load_displacement(loaded.point) + total, load_change(loaded.point) + total);
}
