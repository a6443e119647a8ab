// ξ and η by the products of tiles.wgsl, between which the operands never leave workgroup memory.

struct Thread {
  @builtin(local_invocation_index) index: u32,
  @builtin(subgroup_id) subgroup: u32,
  @builtin(num_subgroups) subgroups: u32,
}

const TILES = ELEMENTS * ELEMENT_TILES;
// An element's operands begin at the first row that the last element leaves empty. At degree 4 that lets a second workgroup
// into an H100's multiprocessor, which has 48 KiB for them under Vulkan.
const LAST_ROWS = N * ((COMPONENTS * N - 1u) % PLANES_IN_TILE / PLANES_ACROSS + 1u);
const ELEMENT_OPERANDS = ((ELEMENT_TILES - 1u) * TILE + LAST_ROWS) * TILE;
const ELEMENT_PRODUCTS = ELEMENT_TILES * TILE_ENTRIES;
// Where the tiles for η begin: among the operands, and among the products, which overwrite the field.
const ETA_OPERANDS = ELEMENTS * ELEMENT_OPERANDS;
const ETA_PRODUCTS = max(TILES * TILE_ENTRIES, (FIELD + 7u) / 8u * 8u);
const OPERANDS = 2u * ETA_OPERANDS + (TILE - LAST_ROWS) * TILE;

alias Word = f32;

var<workgroup> nodal: array<Word, ETA_PRODUCTS + TILES * TILE_ENTRIES>;
var<workgroup> operands: array<f16, OPERANDS>;

fn column_of(thread: Thread) -> u32 {
  return thread.index;
}

// The gaps in the tiles meet zeros in the operators, but must not hold NaN.
fn prepare_contractions(thread: Thread) {
  for (var at = thread.index; at < OPERANDS; at += THREADS) {
    operands[at] = 0.0h;
  }
}

fn entry_of(seat: Seat, c: u32, k: u32, stride: u32) -> u32 {
  return seat.element * stride + entry_in_tiles(c, k, seat.in_plane);
}

fn operands_of(tile: u32) -> u32 {
  return tile / ELEMENT_TILES * ELEMENT_OPERANDS + tile % ELEMENT_TILES * TILE_ENTRIES;
}

// Slopes are small differences of u, so what the whole element has in common is taken off before rounding.
fn offer_column(thread: Thread, seat: Seat, c: u32, values: Line) {
  let middle = nodal[c * COMPONENT + N / 2u * (SHEET + N + 1u) + seat.element * PLANE];
  for (var k = 0u; k < N; k++) {
    operands[entry_of(seat, c, k, ELEMENT_OPERANDS)] = bitcast<vec2h>(to_halves(vec2f(values[k] - middle, 0.0))).x;
  }
}

fn differentiate_planes(thread: Thread, seat: Seat) {
  let derivative = load_operator(0u);
  for (var tile = thread.subgroup; tile < TILES; tile += thread.subgroups) {
    let at = operands_of(tile);
    let along_xi = add_along_xi(Product(), subgroupMatrixLoad<Left, row_major>(&operands, at, TILE), derivative);
    let along_eta = add_along_eta(Product(), subgroupMatrixLoad<Right, row_major>(&operands, at, TILE), derivative);
    subgroupMatrixStore<row_major>(&nodal, tile * TILE_ENTRIES, along_xi, TILE);
    subgroupMatrixStore<row_major>(&nodal, ETA_PRODUCTS + tile * TILE_ENTRIES, along_eta, TILE);
  }
}

fn load_slopes(seat: Seat, k: u32) -> array<vec3f, 2> {
  var slopes: array<vec3f, 2>;
  for (var c = 0u; c < COMPONENTS; c++) {
    slopes[0][c] = nodal[entry_of(seat, c, k, ELEMENT_PRODUCTS)];
    slopes[1][c] = nodal[ETA_PRODUCTS + entry_of(seat, c, k, ELEMENT_PRODUCTS)];
  }
  return slopes;
}

fn store_fluxes(seat: Seat, k: u32, through_xi: vec3f, through_eta: vec3f) {
  for (var c = 0u; c < COMPONENTS; c++) {
    let both = bitcast<vec2h>(to_halves(vec2f(through_xi[c], through_eta[c])));
    operands[entry_of(seat, c, k, ELEMENT_OPERANDS)] = both.x;
    operands[ETA_OPERANDS + entry_of(seat, c, k, ELEMENT_OPERANDS)] = both.y;
  }
}

fn diverge_planes(thread: Thread, seat: Seat) {
  let weak = load_operator(1u);
  for (var tile = thread.subgroup; tile < TILES; tile += thread.subgroups) {
    let at = operands_of(tile);
    let of_xi = add_along_xi(Product(), subgroupMatrixLoad<Left, row_major>(&operands, at, TILE), weak);
    let of_both = add_along_eta(of_xi, subgroupMatrixLoad<Right, row_major>(&operands, ETA_OPERANDS + at, TILE), weak);
    subgroupMatrixStore<row_major>(&nodal, ETA_PRODUCTS + tile * TILE_ENTRIES, of_both, TILE);
  }
}

fn load_divergence(thread: Thread, seat: Seat, c: u32) -> Line {
  var sums: Line;
  for (var k = 0u; k < N; k++) {
    sums[k] = nodal[ETA_PRODUCTS + entry_of(seat, c, k, ELEMENT_PRODUCTS)];
  }
  return sums;
}
