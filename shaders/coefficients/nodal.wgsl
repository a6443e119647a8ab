// A material that varies from node to node. Elements with the same values share them, so a 1-D model stays in the cache.

// The number of the element's entry in `nodal_coefficients`.
const MEDIUM_WORDS = 1u;

// Laid out [entry][pair][node].
@group(0) @binding(6) var<storage, read> nodal_coefficients: array<vec2f>;

fn site_of(node: u32) -> u32 {
  return u32(data_word(GEOMETRY_WORDS).x) * PAIRS * N * N * N + node;
}

fn load_pair(site: u32, pair: u32) -> vec2f {
  return nodal_coefficients[site + pair * N * N * N];
}
