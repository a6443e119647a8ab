// Each workgroup's largest |u| and |w|, and the point that has the latter. Sizes are compared as bits, under which
// infinity and NaN are simply the largest: WGSL may assume that a float is neither.

@group(0) @binding(2) var<storage, read_write> extremes: array<vec4u>;

var<workgroup> largest_u: atomic<u32>;
var<workgroup> largest_w: atomic<u32>;
var<workgroup> point_of_largest: atomic<u32>;

fn size_bits(value: vec3f) -> u32 {
  let sizes = bitcast<vec3u>(value) & vec3u(0x7fffffffu);
  return max(max(sizes.x, sizes.y), sizes.z);
}

@compute @workgroup_size(THREADS)
fn main(
  @builtin(local_invocation_index) thread: u32,
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) dispatch: vec3u,
) {
  if (thread == 0u) {
    atomicStore(&largest_u, 0u);
    atomicStore(&largest_w, 0u);
    atomicStore(&point_of_largest, 0u);
  }
  var u = 0u;
  var w = 0u;
  var point = 0u;
  for (var at = id.x * THREADS + thread; at < arrayLength(&field); at += dispatch.x * THREADS) {
    let motion = load_motion(at);
    let size = size_bits(motion.w);
    u = max(u, size_bits(motion.u));
    point = select(point, at, size > w);
    w = max(w, size);
  }
  workgroupBarrier();
  atomicMax(&largest_u, u);
  atomicMax(&largest_w, w);
  workgroupBarrier();
  if (w == atomicLoad(&largest_w)) {
    atomicMax(&point_of_largest, point);
  }
  workgroupBarrier();
  if (thread == 0u) {
    extremes[id.x] = vec4u(atomicLoad(&largest_u), atomicLoad(&largest_w), atomicLoad(&point_of_largest), 0u);
  }
}
