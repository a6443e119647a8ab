// One workgroup works out w, its divergence and the size of its curl at an element's nodes, and interpolates them to the
// frame's points in that element; see frame-samples.ts. A thread takes one column of nodes.
// In a fluid, the w of the motion is first found as ∇w / ρ.

struct FrameElement {
  first_sample: u32,
  end: u32,
  buoyancy: f32,
  // Each place's first point, with its orientation in the top three bits; see numbering.ts.
  places: array<u32, 27>,
}

@group(0) @binding(2) var<storage, read> frame_elements: array<FrameElement>;
// For each orientation and node: the node's place, and above it the offset from that place's first point.
@group(0) @binding(3) var<storage, read> node_map: array<u32>;
@group(0) @binding(4) var<storage, read> samples: array<vec2u>;
@group(0) @binding(5) var<storage, read> element_data: array<vec4f>;
// Laid out [point][channel].
@group(0) @binding(6) var<storage, read_write> frame: array<f32>;

const NODE_COUNT = N * N * N;

var<workgroup> motion: array<vec3f, NODE_COUNT>;
var<workgroup> divergence_and_curl: array<vec2f, NODE_COUNT>;

var<private> first_word: u32;

fn data_word(word: u32) -> vec4f {
  return element_data[first_word + word];
}

fn point_of(element: u32, node: u32) -> u32 {
  let place = frame_elements[element].places[node_map[node] & 0xffu];
  return (place & 0x1fffffffu) + (node_map[(place >> 29u) * NODE_COUNT + node] >> 8u);
}

// The derivative at the node `at` places along a line of nodes `stride` apart.
fn slope(node: u32, at: u32, stride: u32) -> vec3f {
  var sum = vec3f();
  for (var n = 0u; n < N; n++) {
    sum += DERIVATIVE[at * N + n] * motion[node + (n - at) * stride];
  }
  return sum;
}

fn gradient_at(element: u32, thread: u32, k: u32) -> Gradient {
  let i = thread % N;
  let j = thread / N;
  let node = thread + k * N * N;
  let reference = Gradient(slope(node, i, 1u), slope(node, j, N), slope(node, k, N * N));
  return to_physical(metric_at(column_geometry(NODES[i], NODES[j]), NODES[k]), reference);
}

fn write_sample(sample: vec2u) {
  let packed = (vec3u(sample.x) >> (vec3u(0u, 1u, 2u) * AXIS_BITS)) & vec3u((1u << AXIS_BITS) - 1u);
  let cell = packed >> vec3u(FRACTION_BITS);
  let fraction = vec3f(packed - (cell << vec3u(FRACTION_BITS))) / f32((1u << FRACTION_BITS) - 1u);
  var w = vec3f();
  var derived = vec2f();
  for (var corner = 0u; corner < 8u; corner++) {
    let upper = (vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
    let weights = mix(1.0 - fraction, fraction, vec3f(upper));
    let node = dot(cell + upper, vec3u(1u, N, N * N));
    w += weights.x * weights.y * weights.z * motion[node];
    derived += weights.x * weights.y * weights.z * divergence_and_curl[node];
  }
  let channels = array(w.x, w.y, w.z, derived.x, derived.y);
  for (var channel = 0u; channel < CHANNELS; channel++) {
    frame[CHANNELS * sample.y + channel] = channels[channel];
  }
}

@compute @workgroup_size(N * N)
fn main(
  @builtin(local_invocation_index) thread: u32,
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) dispatch: vec3u,
) {
  let element = workgroup_index(id, dispatch);
  if (element >= arrayLength(&frame_elements)) {
    return;
  }
  first_word = element * GEOMETRY_WORDS;
  for (var node = thread; node < NODE_COUNT; node += N * N) {
    motion[node] = load_displacement(point_of(element, node));
  }
  workgroupBarrier();
  if (COMPONENTS == 1u) {
    var flows: array<vec3f, N>;
    for (var k = 0u; k < N; k++) {
      let g = gradient_at(element, thread, k);
      flows[k] = frame_elements[element].buoyancy * vec3f(g[0].x, g[1].x, g[2].x);
    }
    workgroupBarrier();
    for (var k = 0u; k < N; k++) {
      motion[thread + k * N * N] = flows[k];
    }
    workgroupBarrier();
  }
  for (var k = 0u; k < N; k++) {
    let g = gradient_at(element, thread, k);
    let curl = vec3f(g[1].z - g[2].y, g[2].x - g[0].z, g[0].y - g[1].x);
    divergence_and_curl[thread + k * N * N] = vec2f(g[0].x + g[1].y + g[2].z, length(curl));
  }
  workgroupBarrier();
  for (var at = frame_elements[element].first_sample + thread; at < frame_elements[element].end; at += N * N) {
    write_sample(samples[at]);
  }
}
