// A material that varies from node to node, in 16 bits: each coefficient is a fraction of its range within the element.

// The number of the element's entry in `nodal_coefficients`, and then each pair's least values and ranges.
const MEDIUM_WORDS = 1u + PAIRS;

// Laid out [entry][pair][node].
@group(0) @binding(6) var<storage, read> nodal_coefficients: array<u32>;

fn site_of(node: u32) -> u32 {
  return u32(data_word(GEOMETRY_WORDS).x) * PAIRS * N * N * N + node;
}

fn load_pair(site: u32, pair: u32) -> vec2f {
  let range = data_word(GEOMETRY_WORDS + 1u + pair);
  return range.xy + range.zw * unpack2x16unorm(nodal_coefficients[site + pair * N * N * N]);
}
