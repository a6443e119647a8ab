// An element of one material: its PAIRS pairs of coefficients follow its geometry.

const MEDIUM_WORDS = (PAIRS + 1u) / 2u;

// Where a node's coefficients are.
fn site_of(node: u32) -> u32 {
  return GEOMETRY_WORDS;
}

fn load_pair(site: u32, pair: u32) -> vec2f {
  let word = data_word(site + pair / 2u);
  return select(word.xy, word.zw, pair % 2u == 1u);
}
