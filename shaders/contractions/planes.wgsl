// ξ and η on the fly. A thread holds one component on one plane of constant ζ in its registers, so both derivatives cost
// one read of each value. A node's pair of slopes, and then of fluxes, is kept as a pairs-*.wgsl file says.

struct Thread {
  @builtin(local_invocation_index) index: u32,
}

const PLANES = COMPONENTS * N * ELEMENTS;

fn column_of(thread: Thread) -> u32 {
  return thread.index;
}

fn prepare_contractions(thread: Thread) {}

fn offer_column(thread: Thread, seat: Seat, c: u32, values: Line) {}

fn transposed_line(plane: array<Line, N>, i: u32) -> Line {
  var values: Line;
  for (var j = 0u; j < N; j++) {
    values[j] = plane[j][i];
  }
  return values;
}

fn differentiate_planes(thread: Thread, seat: Seat) {
  if (thread.index >= PLANES) {
    return;
  }
  let first = thread.index * PLANE;
  var plane: array<Line, N>;
  for (var j = 0u; j < N; j++) {
    plane[j] = load_line(first + j * N, 1u);
  }
  var along_eta: array<Line, N>;
  for (var i = 0u; i < N; i++) {
    along_eta[i] = differentiate(transposed_line(plane, i));
  }
  for (var j = 0u; j < N; j++) {
    let along_xi = differentiate(plane[j]);
    for (var i = 0u; i < N; i++) {
      store_node_pair(first + j * N + i, vec2f(along_xi[i], along_eta[i][j]));
    }
  }
}

fn load_slopes(seat: Seat, k: u32) -> array<vec3f, 2> {
  var slopes: array<vec3f, 2>;
  for (var c = 0u; c < COMPONENTS; c++) {
    let both = load_node_pair(c * COMPONENT + k * SHEET + seat.first_node);
    slopes[0][c] = both.x;
    slopes[1][c] = both.y;
  }
  return slopes;
}

fn store_fluxes(seat: Seat, k: u32, through_xi: vec3f, through_eta: vec3f) {
  for (var c = 0u; c < COMPONENTS; c++) {
    store_node_pair(c * COMPONENT + k * SHEET + seat.first_node, vec2f(through_xi[c], through_eta[c]));
  }
}

fn diverge_planes(thread: Thread, seat: Seat) {
  if (thread.index >= PLANES) {
    return;
  }
  let first = thread.index * PLANE;
  var sums: array<Line, N>;
  for (var j = 0u; j < N; j++) {
    var through_xi: Line;
    var through_eta: Line;
    for (var i = 0u; i < N; i++) {
      let both = load_node_pair(first + j * N + i);
      through_xi[i] = both.x;
      through_eta[i] = both.y;
    }
    sums[j] = add_weak_derivative(sums[j], through_xi);
    through_eta = as_operands(through_eta);
    for (var row = 0u; row < N; row++) {
      for (var i = 0u; i < N; i++) {
        sums[row][i] += WEAK_DERIVATIVE[row * N + j] * through_eta[i];
      }
    }
  }
  for (var j = 0u; j < N; j++) {
    store_line(first + j * N, 1u, sums[j]);
  }
}

fn load_divergence(thread: Thread, seat: Seat, c: u32) -> Line {
  return load_line(c * COMPONENT + seat.first_node, SHEET);
}
