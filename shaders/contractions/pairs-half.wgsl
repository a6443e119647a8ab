// A node's values for ξ and η as two 16-bit floats in one word, which halves the workgroup's memory.

alias Word = u32;

var<workgroup> nodal: array<Word, FIELD>;

fn load_node_pair(at: u32) -> vec2f {
  return unpack2x16float(nodal[at]);
}

fn store_node_pair(at: u32, both: vec2f) {
  nodal[at] = to_halves(both);
}
