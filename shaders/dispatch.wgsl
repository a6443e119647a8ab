// A dispatch has at most 65,535 workgroups a dimension, so long ones are folded into rows. The last row may overshoot.

struct Invocation {
  @builtin(local_invocation_index) thread: u32,
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) shape: vec3u,
}

// Whole structs count as non-uniform, so kernels with barriers take the built-ins one by one and call this.
fn workgroup_index(id: vec3u, shape: vec3u) -> u32 {
  return id.x + id.y * shape.x;
}

fn thread_index(invocation: Invocation, threads: u32) -> u32 {
  return workgroup_index(invocation.id, invocation.shape) * threads + invocation.thread;
}
