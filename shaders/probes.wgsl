// Records u and w at each receiver. A workgroup shares one receiver's terms, so that their loads overlap.

@group(0) @binding(10) var<storage, read_write> readings: array<f32>;

var<workgroup> shares: array<array<vec3f, 2>, THREADS>;

fn read_probe(index: u32, thread: u32) {
  if (index >= arrayLength(&rows)) {
    return;
  }
  let row = rows[index];
  var u = vec3f();
  var w = vec3f();
  for (var at = row.first_term + thread; at < row.end; at += THREADS) {
    let motion = load_motion(terms[at].point);
    u += terms[at].weight * motion.u;
    w += terms[at].weight * motion.w;
  }
  shares[thread] = array(u, w);
  workgroupBarrier();
  if (thread < 6u) {
    var sum = 0.0;
    for (var other = 0u; other < THREADS; other++) {
      sum += shares[other][thread / 3u][thread % 3u];
    }
    readings[this_step.first_reading + this_step.probe_stride * row.output + thread] = sum;
  }
}

@compute @workgroup_size(THREADS)
fn probe(
  @builtin(local_invocation_index) thread: u32,
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) dispatch: vec3u,
) {
  read_probe(workgroup_index(id, dispatch), thread);
}
