// x · y, in two dispatches: a sum for each workgroup, and then their sum. Traffic: two numbers an entry.
// The task's first words are the slot for it, whether to take its root, and whether to add it to what the slot holds.

@group(0) @binding(1) var<storage, read_write> scalars: array<Real>;
@group(0) @binding(2) var<storage, read> y: array<Real>;
@group(0) @binding(3) var<storage, read> x: array<Real>;
@group(0) @binding(4) var<storage, read_write> sums: array<Real>;

@compute @workgroup_size(THREADS)
fn begin(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) id: vec3u) {
  var sum = Real();
  for (var at = id.x * THREADS + thread; at < LENGTH; at += SUMS * THREADS) {
    sum = add(sum, times(x[at], y[at]));
  }
  sum = team_sum(thread, sum, THREADS);
  if (thread == 0u) {
    sums[id.x] = sum;
  }
}

@compute @workgroup_size(THREADS)
fn finish(@builtin(local_invocation_index) thread: u32) {
  var sum = Real();
  for (var at = thread; at < SUMS; at += THREADS) {
    sum = add(sum, sums[at]);
  }
  sum = team_sum(thread, sum, THREADS);
  if (thread == 0u) {
    if (task.first.z == 1) {
      sum = add(sum, scalars[task.first.x]);
    }
    scalars[task.first.x] = select(sum, root(sum), task.first.y == 1);
  }
}
