// The sources' force on a node of an element that holds some; see loads.ts.

// The word at which each such element's records begin, and where the last end. Then come the records, each followed by
// the number of its history.
@group(0) @binding(5) var<storage, read> loads: array<u32>;
@group(0) @binding(7) var<storage, read> amplitudes: array<f32>;

const RECORD = 13u + 6u * N;

fn load_vector(load: u32, vector: u32) -> vec3f {
  let at = load + 3u * vector;
  return bitcast<vec3f>(vec3u(loads[at], loads[at + 1u], loads[at + 2u]));
}

// The value and the slope of a node's polynomial at the load.
fn load_factors(load: u32, axis: u32, node: u32) -> vec2f {
  let at = load + 12u + 2u * (axis * N + node);
  return bitcast<vec2f>(vec2u(loads[at], loads[at + 1u]));
}

// Such nodes have the first slots, element by element.
fn is_loaded(slot: u32) -> bool {
  return slot / (N * N * N) + 1u < loads[0];
}

fn load_on(slot: u32) -> vec3f {
  let element = slot / (N * N * N);
  var force = vec3f();
  for (var load = loads[element]; load < loads[element + 1u]; load += RECORD) {
    let f = load_factors(load, 0u, slot % N);
    let g = load_factors(load, 1u, slot / N % N);
    let h = load_factors(load, 2u, slot / (N * N) % N);
    let along_xi = f.x * load_vector(load, 0u) + f.y * load_vector(load, 1u);
    let across = g.y * h.x * load_vector(load, 2u) + g.x * h.y * load_vector(load, 3u);
    let history = loads[load + RECORD - 1u];
    force += amplitudes[this_step.first_amplitude + history] * (g.x * h.x * along_xi + f.x * across);
  }
  return force;
}
