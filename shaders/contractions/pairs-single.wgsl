// A node's values for ξ and η as two 32-bit floats, a field apart.

alias Word = f32;

var<workgroup> nodal: array<Word, 2u * FIELD>;

fn load_node_pair(at: u32) -> vec2f {
  return vec2f(nodal[at], nodal[FIELD + at]);
}

fn store_node_pair(at: u32, both: vec2f) {
  nodal[at] = both.x;
  nodal[FIELD + at] = both.y;
}
