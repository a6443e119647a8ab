// Works out the sources' force on each node of the elements that hold them, a thread to a node; see loads.ts.

@group(0) @binding(2) var<storage, read> load_starts: array<u32>;
@group(0) @binding(3) var<storage, read> load_histories: array<u32>;
@group(0) @binding(4) var<storage, read> load_records: array<f32>;
@group(0) @binding(5) var<storage, read> amplitudes: array<f32>;
@group(0) @binding(6) var<storage, read_write> slot_forces: array<vec3f>;

const RECORD = 12u + 6u * N;

fn load_vector(load: u32, vector: u32) -> vec3f {
  let at = RECORD * load + 3u * vector;
  return vec3f(load_records[at], load_records[at + 1u], load_records[at + 2u]);
}

// The value and the slope of a node's polynomial at the load.
fn load_factors(load: u32, axis: u32, node: u32) -> vec2f {
  let at = RECORD * load + 12u + 2u * (axis * N + node);
  return vec2f(load_records[at], load_records[at + 1u]);
}

@compute @workgroup_size(THREADS)
fn main(invocation: Invocation) {
  let slot = thread_index(invocation, THREADS);
  let element = slot / (N * N * N);
  if (element + 1u >= arrayLength(&load_starts)) {
    return;
  }
  var force = vec3f();
  for (var load = load_starts[element]; load < load_starts[element + 1u]; load++) {
    let f = load_factors(load, 0u, slot % N);
    let g = load_factors(load, 1u, slot / N % N);
    let h = load_factors(load, 2u, slot / (N * N) % N);
    let along_xi = f.x * load_vector(load, 0u) + f.y * load_vector(load, 1u);
    let across = g.y * h.x * load_vector(load, 2u) + g.x * h.y * load_vector(load, 3u);
    force += amplitudes[this_step.first_amplitude + load_histories[load]] * (g.x * h.x * along_xi + f.x * across);
  }
  slot_forces[slot] = force;
}
