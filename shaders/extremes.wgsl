// Each workgroup's largest |u| and |w|, and the word that holds the latter. Sizes are compared as bits, under which
// infinity and NaN are simply the largest: WGSL may assume that a float is neither.

@group(0) @binding(2) var<storage, read_write> extremes: array<vec4u>;

var<workgroup> largest_u: atomic<u32>;
var<workgroup> largest_w: atomic<u32>;
var<workgroup> word_of_largest: atomic<u32>;

fn size_bits(value: f32) -> u32 {
  return bitcast<u32>(value) & 0x7fffffffu;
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
    atomicStore(&word_of_largest, 0u);
  }
  var u = 0u;
  var w = 0u;
  var word = 0u;
  for (var at = id.x * THREADS + thread; at < arrayLength(&change); at += dispatch.x * THREADS) {
    let size = size_bits(change[at]);
    u = max(u, size_bits(displacement[at]));
    word = select(word, at, size > w);
    w = max(w, size);
  }
  workgroupBarrier();
  atomicMax(&largest_u, u);
  atomicMax(&largest_w, w);
  workgroupBarrier();
  if (w == atomicLoad(&largest_w)) {
    atomicMax(&word_of_largest, word);
  }
  workgroupBarrier();
  if (thread == 0u) {
    extremes[id.x] = vec4u(atomicLoad(&largest_u), atomicLoad(&largest_w), atomicLoad(&word_of_largest), 0u);
  }
}
