// Each workgroup's share of Σ u² / k in a solid, or of Σ w² / k in a fluid; see `readEnergy` in executor.ts.

// k = dt² / m
@group(0) @binding(3) var<storage, read> point_weights: array<f32>;
@group(0) @binding(4) var<storage, read_write> energies: array<f32>;

var<workgroup> shares: array<f32, THREADS>;

@compute @workgroup_size(THREADS)
fn main(
  @builtin(local_invocation_index) thread: u32,
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) dispatch: vec3u,
) {
  var sum = 0.0;
  for (var point = id.x * THREADS + thread; point < arrayLength(&field); point += dispatch.x * THREADS) {
    let motion = load_motion(point);
    let moving = select(motion.u, motion.w, COMPONENTS == 1u);
    if (point_weights[point] > 0.0) {
      sum += dot(moving, moving) / point_weights[point];
    }
  }
  shares[thread] = sum;
  workgroupBarrier();
  if (thread == 0u) {
    for (var other = 1u; other < THREADS; other++) {
      sum += shares[other];
    }
    energies[id.x] = sum;
  }
}
