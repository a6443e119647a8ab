// Compressed rows, with a team of TEAM threads to each. Traffic: a number and 4 bytes an entry.

@group(0) @binding(5) var<storage, read> row_starts: array<u32>;

@compute @workgroup_size(THREADS)
fn main(
  @builtin(local_invocation_index) thread: u32,
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) dispatch: vec3u,
) {
  let row = min(workgroup_index(id, dispatch) * (THREADS / TEAM) + thread / TEAM, LENGTH);
  var sum = Real();
  let end = row_starts[min(row + 1u, LENGTH)];
  for (var entry = row_starts[row] + thread % TEAM; entry < end; entry += TEAM) {
    sum = add(sum, term(entry));
  }
  sum = team_sum(thread, sum, TEAM);
  if (thread % TEAM == 0u && row < LENGTH) {
    product[row] = sum;
  }
}
