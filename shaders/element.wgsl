// K u for the ELEMENTS elements of a patch, in workgroup memory: reference gradient, pointwise physics, and the
// gradient's transpose. The geometry, the medium, its coefficients, its losses and the sponge come from one small file each.
//
// For ζ and the physics, a thread holds one column of nodes in its registers. A file in contractions/ does ξ and η.

// Each element has its geometry, material, dampers and scale in turn.
const DATA_WORDS = GEOMETRY_WORDS + MEDIUM_WORDS + SPONGE_WORDS + SCALE_WORDS;
@group(0) @binding(5) var<storage, read_write> element_data: array<vec4f>;

// A record is fetched well before the physics needs it, unless it would take too many registers; HELD_WORDS is then 0.
var<private> first_word: u32;
var<private> held_data: array<vec4f, DATA_WORDS>;

fn data_word(word: u32) -> vec4f {
  if (HELD_WORDS > 0u) {
    return held_data[word];
  }
  return element_data[first_word + word];
}

// A thread's column of nodes.
struct Seat {
  column: u32,
  element: u32,
  // j · N + i
  in_plane: u32,
  // Where the column's lowest node is in `nodal`.
  first_node: u32,
  xi: f32,
  eta: f32,
  weight: f32,
  patch_index: u32,
  // Not for a thread to spare, nor for one past the end of a short patch, where workgroup memory holds anything.
  taken: bool,
}

fn seat_of(thread: Thread) -> Seat {
  let column = column_of(thread);
  let element = column / PLANE_NODES;
  let in_plane = column % PLANE_NODES;
  let xi = node_and_weight(in_plane % N);
  let eta = node_and_weight(in_plane / N);
  return Seat(column, element, in_plane, element * PLANE + in_plane, xi.x, eta.x, xi.y * eta.y, 0u, false);
}

// A Line for each component.
alias ColumnField = array<Line, 3>;

// Idle threads ask as well, for a seated one's words: a branch here would keep the last patch's in registers throughout.
fn fetch_column(seat: Seat) {
  var seated = seat;
  seated.column = min(seat.column, COLUMNS - 1u);
  first_word = (seat.patch_index * ELEMENTS + min(seat.element, ELEMENTS - 1u)) * DATA_WORDS;
  for (var word = 0u; word < HELD_WORDS; word++) {
    held_data[word] = element_data[first_word + word];
  }
  begin_state(seated);
}

// From u in `nodal` to the fluxes. Those through ζ are returned. Every thread must call it.
fn find_fluxes(thread: Thread, seat: Seat) -> ColumnField {
  var along_zeta: ColumnField;
  workgroupBarrier();
  if (seat.taken) {
    for (var c = 0u; c < COMPONENTS; c++) {
      let values = load_line(c * COMPONENT + seat.first_node, SHEET);
      along_zeta[c] = differentiate(values);
      offer_column(thread, seat, c, values);
    }
  }
  workgroupBarrier();
  differentiate_planes(thread, seat);
  workgroupBarrier();
  if (seat.taken) {
    let geometry = column_geometry(seat.xi, seat.eta);
    for (var k = 0u; k < N; k++) {
      let site = site_of(seat.in_plane + k * PLANE_NODES);
      let metric = metric_at(geometry, NODES[k]);
      let slopes = load_slopes(seat, k);
      let d_zeta = vec3f(along_zeta[0][k], along_zeta[1][k], along_zeta[2][k]);
      let gradient = to_physical(metric, Gradient(slopes[0], slopes[1], d_zeta));
      let relaxed = relax(k, site, gradient, flux_of(site, gradient));
      let flux = to_reference(metric, damp(k, vec4f(1.0, seat.xi, seat.eta, NODES[k]), site, gradient, relaxed));
      store_fluxes(seat, k, flux[0], flux[1]);
      for (var c = 0u; c < COMPONENTS; c++) {
        along_zeta[c][k] = flux[2][c];
      }
      pass_level(seat, k);
    }
    keep_dampers();
    end_state(seat);
  }
  return along_zeta;
}

// From the fluxes to K u in `nodal`. Every thread must call it.
fn diverge(thread: Thread, seat: Seat, through_zeta: ColumnField) {
  workgroupBarrier();
  diverge_planes(thread, seat);
  workgroupBarrier();
  if (seat.taken) {
    let factor = seat.weight * force_scale();
    for (var c = 0u; c < COMPONENTS; c++) {
      var force = add_weak_derivative(load_divergence(thread, seat, c), through_zeta[c]);
      for (var k = 0u; k < N; k++) {
        force[k] *= factor * WEIGHTS[k];
      }
      store_line(c * COMPONENT + seat.first_node, SHEET, force);
    }
  }
  workgroupBarrier();
}
