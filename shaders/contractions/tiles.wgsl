// Derivatives as products of TILE × TILE matrices on tensor cores, with 16-bit operands and 32-bit sums. A tile holds a
// square of whole planes, so one product with a block-diagonal matrix from the right differentiates them all along ξ, and
// one from the left along η.

enable f16;
enable subgroups;
enable chromium_experimental_subgroup_matrix;
// A subgroup's lanes always take the same tile.
diagnostic(off, chromium.subgroup_matrix_uniformity);

alias Left = subgroup_matrix_left<f16, TILE, TILE>;
alias Right = subgroup_matrix_right<f16, TILE, TILE>;
alias Product = subgroup_matrix_result<f32, TILE, TILE>;

const PLANES_ACROSS = TILE / N;
const PLANES_IN_TILE = PLANES_ACROSS * PLANES_ACROSS;
const ELEMENT_TILES = (COMPONENTS * N + PLANES_IN_TILE - 1u) / PLANES_IN_TILE;
const TILE_ENTRIES = TILE * TILE;

// Where a component of the node at j · N + i on level k is, among its element's tiles.
fn entry_in_tiles(c: u32, k: u32, in_plane: u32) -> u32 {
  let plane = c * N + k;
  let cell = plane % PLANES_IN_TILE;
  let corner = plane / PLANES_IN_TILE * TILE_ENTRIES + N * (cell / PLANES_ACROSS * TILE + cell % PLANES_ACROSS);
  return corner + in_plane / N * TILE + in_plane % N;
}

// The derivative and then the weak derivative: each from the left and then from the right, as a high and a low part.
// Rounded to one part, a derivative would make every wave travel at a slightly wrong speed. See tile-operators.ts.
@group(0) @binding(9) var<storage, read> tile_operators: array<f16>;

struct Operator {
  left: array<Left, 2>,
  right: array<Right, 2>,
}

fn load_operator(which: u32) -> Operator {
  var loaded: Operator;
  for (var part = 0u; part < 2u; part++) {
    let at = (4u * which + part) * TILE_ENTRIES;
    loaded.left[part] = subgroupMatrixLoad<Left, row_major>(&tile_operators, at, TILE);
    loaded.right[part] = subgroupMatrixLoad<Right, row_major>(&tile_operators, at + 2u * TILE_ENTRIES, TILE);
  }
  return loaded;
}

fn add_along_xi(sum: Product, tile: Left, by: Operator) -> Product {
  return subgroupMatrixMultiplyAccumulate(tile, by.right[0], subgroupMatrixMultiplyAccumulate(tile, by.right[1], sum));
}

fn add_along_eta(sum: Product, tile: Right, by: Operator) -> Product {
  return subgroupMatrixMultiplyAccumulate(by.left[0], tile, subgroupMatrixMultiplyAccumulate(by.left[1], tile, sum));
}
