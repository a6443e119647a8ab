// ξ by shuffles within a subgroup of LANES, and η a line to a thread. Only one field is ever in workgroup memory, so twice
// as many patches fit, and no thread is idle while others take planes.

enable subgroups;
// The columns of one line along ξ always go the same way.
diagnostic(off, subgroup_uniformity);

struct Thread {
  @builtin(local_invocation_index) index: u32,
  @builtin(subgroup_id) subgroup: u32,
  @builtin(subgroup_invocation_id) lane: u32,
}

alias Word = f32;

var<workgroup> nodal: array<Word, FIELD>;

// Whole lines go to a subgroup.
const SEATED_LANES = LANES / N * N;

// The column's slopes along ξ, and then its fluxes through ξ.
var<private> along_xi: ColumnField;
// For each turn round the line: the lane to read, and its entries in the derivative and the weak derivative.
var<private> partners: array<u32, N>;
var<private> entries: array<vec2f, N>;

fn column_of(thread: Thread) -> u32 {
  return select(COLUMNS, thread.subgroup * SEATED_LANES + thread.lane, thread.lane < SEATED_LANES);
}

fn prepare_contractions(thread: Thread) {
  for (var turn = 0u; turn < N; turn++) {
    partners[turn] = thread.lane / N * N + (thread.lane + turn) % N;
    for (var i = 0u; i < N; i++) {
      const at = i * N + (i + turn) % N;
      entries[turn] = select(entries[turn], vec2f(DERIVATIVE[at], WEAK_DERIVATIVE[at]), i == thread.lane % N);
    }
  }
}

fn add_across_lanes(sum: f32, own: f32, matrix: u32) -> f32 {
  var total = sum + entries[0][matrix] * own;
  for (var turn = 1u; turn < N; turn++) {
    total += entries[turn][matrix] * subgroupShuffle(own, partners[turn]);
  }
  return total;
}

fn offer_column(thread: Thread, seat: Seat, c: u32, values: Line) {
  for (var k = 0u; k < N; k++) {
    along_xi[c][k] = add_across_lanes(0.0, values[k], 0u);
  }
}

// The thread of column (i, j) takes the line along η at that i, on level j.
fn eta_line(seat: Seat) -> u32 {
  return seat.in_plane / N * SHEET + seat.element * PLANE + seat.in_plane % N;
}

fn differentiate_planes(thread: Thread, seat: Seat) {
  if (seat.taken) {
    for (var c = 0u; c < COMPONENTS; c++) {
      let first = c * COMPONENT + eta_line(seat);
      store_line(first, N, differentiate(load_line(first, N)));
    }
  }
}

fn load_slopes(seat: Seat, k: u32) -> array<vec3f, 2> {
  return array(vec3f(along_xi[0][k], along_xi[1][k], along_xi[2][k]), load_node(k * SHEET + seat.first_node));
}

fn store_fluxes(seat: Seat, k: u32, through_xi: vec3f, through_eta: vec3f) {
  store_node(k * SHEET + seat.first_node, through_eta);
  for (var c = 0u; c < COMPONENTS; c++) {
    along_xi[c][k] = through_xi[c];
  }
}

fn diverge_planes(thread: Thread, seat: Seat) {
  if (seat.taken) {
    for (var c = 0u; c < COMPONENTS; c++) {
      let first = c * COMPONENT + eta_line(seat);
      store_line(first, N, add_weak_derivative(Line(), load_line(first, N)));
    }
  }
}

fn load_divergence(thread: Thread, seat: Seat, c: u32) -> Line {
  var sums = load_line(c * COMPONENT + seat.first_node, SHEET);
  for (var k = 0u; k < N; k++) {
    sums[k] = add_across_lanes(sums[k], along_xi[c][k], 1u);
  }
  return sums;
}
