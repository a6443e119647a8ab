// Keeps the largest horizontal u, and the largest change in it, at each map point, after a low-pass filter.
// FILTER holds b0, b1, b2, a1, a2 for each of the SECTIONS sections.

struct PeakState {
  delays: array<vec4f, SECTIONS>,
  last: vec2f,
}

@group(0) @binding(4) var<storage, read_write> states: array<PeakState>;
@group(0) @binding(5) var<storage, read_write> peaks: array<vec2f>;

@compute @workgroup_size(THREADS)
fn main(invocation: Invocation) {
  let index = thread_index(invocation, THREADS);
  if (index >= arrayLength(&rows)) {
    return;
  }
  let row = rows[index];
  var value = vec2f();
  for (var at = row.first_term; at < row.end; at++) {
    value += terms[at].weight * load_displacement(terms[at].point).xy;
  }
  let state = &states[row.output];
  for (var section = 0u; section < SECTIONS; section++) {
    let at = 5u * section;
    let delays = state.delays[section];
    let filtered = FILTER[at] * value + delays.xy;
    state.delays[section] = vec4f(
      FILTER[at + 1u] * value - FILTER[at + 3u] * filtered + delays.zw,
      FILTER[at + 2u] * value - FILTER[at + 4u] * filtered,
    );
    value = filtered;
  }
  peaks[row.output] = max(peaks[row.output], vec2f(length(value), length(value - state.last)));
  state.last = value;
}
