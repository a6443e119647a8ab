// Both in one dispatch, for runs in which no probe reads a pushed point. Each alone is little but the wait for its launch.

@compute @workgroup_size(THREADS)
fn main(
  @builtin(local_invocation_index) thread: u32,
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) dispatch: vec3u,
) {
  let index = workgroup_index(id, dispatch);
  let pushing = (arrayLength(&pushed_points) + THREADS - 1u) / THREADS;
  if (index < pushing) {
    push_point(THREADS * index + thread);
  } else {
    read_probe(index - pushing, thread);
  }
}
