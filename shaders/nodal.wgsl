// A patch's field in workgroup memory, node by node. A file in contractions/ declares `nodal`, as an array of Word.

const PLANE_NODES = N * N;
const COLUMNS = PLANE_NODES * ELEMENTS;
// An odd stride keeps threads that take a plane each in different memory banks.
const PLANE = PLANE_NODES | 1u;
// Node (i, j, k) of element e is at k · SHEET + e · PLANE + j · N + i in each component.
const SHEET = ELEMENTS * PLANE;
const COMPONENT = N * SHEET;
const FIELD = COMPONENTS * COMPONENT;

fn load_node(at: u32) -> vec3f {
  var value = vec3f();
  for (var c = 0u; c < COMPONENTS; c++) {
    value[c] = bitcast<f32>(nodal[at + c * COMPONENT]);
  }
  return value;
}

fn store_node(at: u32, value: vec3f) {
  for (var c = 0u; c < COMPONENTS; c++) {
    nodal[at + c * COMPONENT] = bitcast<Word>(value[c]);
  }
}

fn load_line(first: u32, stride: u32) -> Line {
  var values: Line;
  for (var n = 0u; n < N; n++) {
    values[n] = bitcast<f32>(nodal[first + n * stride]);
  }
  return values;
}

fn store_line(first: u32, stride: u32, values: Line) {
  for (var n = 0u; n < N; n++) {
    nodal[first + n * stride] = bitcast<Word>(values[n]);
  }
}
