// K u for the ELEMENTS elements of a patch, in workgroup memory: reference gradient, pointwise physics, and the
// gradient's transpose. The geometry, the medium, its coefficients, its losses and the sponge come from one small file each.
//
// The threads take two roles in turn. For ξ and η, a thread holds one component on one plane of constant ζ in its
// registers, so both derivatives cost one read of each value. For ζ and the physics, it holds one column of nodes.

const PLANE_NODES = N * N;
// An odd stride keeps the plane threads in different memory banks.
const PLANE = PLANE_NODES | 1u;
const SHEET = ELEMENTS * PLANE;
const COMPONENT = N * SHEET;
const PLANE_THREADS = COMPONENTS * N * ELEMENTS;
const COLUMN_THREADS = PLANE_NODES * ELEMENTS;

// Two fields. Node (i, j, k) of element e is at k · SHEET + e · PLANE + j · N + i in each component.
const FIRST = 0u;
const SECOND = COMPONENTS * COMPONENT;
var<workgroup> nodal: array<f32, 2u * SECOND>;

// GEOMETRY_WORDS of geometry, MEDIUM_WORDS of material and SPONGE_WORDS of dampers, for each element of each patch.
@group(0) @binding(5) var<storage, read> element_data: array<vec4f>;

fn load_node(at: u32) -> vec3f {
  var value = vec3f();
  for (var c = 0u; c < COMPONENTS; c++) {
    value[c] = nodal[at + c * COMPONENT];
  }
  return value;
}

fn store_node(at: u32, value: vec3f) {
  for (var c = 0u; c < COMPONENTS; c++) {
    nodal[at + c * COMPONENT] = value[c];
  }
}

fn load_line(first: u32, stride: u32) -> Line {
  var values: Line;
  for (var n = 0u; n < N; n++) {
    values[n] = nodal[first + n * stride];
  }
  return values;
}

fn store_line(first: u32, stride: u32, values: Line) {
  for (var n = 0u; n < N; n++) {
    nodal[first + n * stride] = values[n];
  }
}

fn transposed_line(plane: array<Line, N>, i: u32) -> Line {
  var values: Line;
  for (var j = 0u; j < N; j++) {
    values[j] = plane[j][i];
  }
  return values;
}

// u in FIRST becomes ∂u/∂ξ in FIRST and ∂u/∂η in SECOND.
fn differentiate_plane(first: u32) {
  var plane: array<Line, N>;
  for (var j = 0u; j < N; j++) {
    plane[j] = load_line(FIRST + first + j * N, 1u);
    store_line(FIRST + first + j * N, 1u, differentiate(plane[j]));
  }
  for (var i = 0u; i < N; i++) {
    store_line(SECOND + first + i, N, differentiate(transposed_line(plane, i)));
  }
}

// The fluxes through ξ in FIRST and η in SECOND become their weak divergence in FIRST.
fn diverge_plane(first: u32) {
  var along_eta: array<Line, N>;
  for (var i = 0u; i < N; i++) {
    along_eta[i] = add_weak_derivative(Line(), load_line(SECOND + first + i, N));
  }
  for (var j = 0u; j < N; j++) {
    let row = FIRST + first + j * N;
    store_line(row, 1u, add_weak_derivative(transposed_line(along_eta, j), load_line(row, 1u)));
  }
}

// Turns u in FIRST into K u, node by node. Every thread must call it; it begins and ends with a barrier.
fn apply_stiffness(patch_index: u32, thread: u32) {
  let is_column = thread < COLUMN_THREADS;
  let is_plane = thread < PLANE_THREADS;
  let element = min(thread / PLANE_NODES, ELEMENTS - 1u);
  let in_plane = thread % PLANE_NODES;
  let column = element * PLANE + in_plane;
  let xi = node_and_weight(in_plane % N);
  let eta = node_and_weight(in_plane / N);
  let data = (patch_index * ELEMENTS + element) * (GEOMETRY_WORDS + MEDIUM_WORDS + SPONGE_WORDS);

  // First ∂u/∂ζ, then the flux through ζ, for each component.
  var along_zeta: array<Line, 3>;
  workgroupBarrier();
  if (is_column) {
    for (var c = 0u; c < COMPONENTS; c++) {
      along_zeta[c] = differentiate(load_line(FIRST + c * COMPONENT + column, SHEET));
    }
  }
  workgroupBarrier();
  if (is_plane) {
    differentiate_plane(thread * PLANE);
  }
  workgroupBarrier();
  if (is_column) {
    let geometry = column_geometry(data, xi.x, eta.x);
    var next_memory = load_memory(patch_index * N, thread);
    var next_damped = load_damper_memory(patch_index * N, thread);
    for (var k = 0u; k < N; k++) {
      let sheet = patch_index * N + k;
      // Asking a level ahead keeps twice as many bytes on their way.
      let memory = next_memory;
      let damped = next_damped;
      if (k + 1u < N) {
        next_memory = load_memory(sheet + 1u, thread);
        next_damped = load_damper_memory(sheet + 1u, thread);
      }
      let site = site_of(data + GEOMETRY_WORDS, in_plane + k * PLANE_NODES);
      let at = column + k * SHEET;
      let metric = metric_at(geometry, NODES[k]);
      let d_zeta = vec3f(along_zeta[0][k], along_zeta[1][k], along_zeta[2][k]);
      let gradient = to_physical(metric, Gradient(load_node(FIRST + at), load_node(SECOND + at), d_zeta));
      let relaxed = relax(memory, sheet, thread, site, gradient, flux_of(site, gradient));
      let place = vec4f(1.0, xi.x, eta.x, NODES[k]);
      let dampers = data + GEOMETRY_WORDS + MEDIUM_WORDS;
      let flux = to_reference(metric, damp(damped, sheet, thread, dampers, place, site, gradient, relaxed));
      store_node(FIRST + at, flux[0]);
      store_node(SECOND + at, flux[1]);
      for (var c = 0u; c < COMPONENTS; c++) {
        along_zeta[c][k] = flux[2][c];
      }
    }
  }
  workgroupBarrier();
  if (is_plane) {
    diverge_plane(thread * PLANE);
  }
  workgroupBarrier();
  if (is_column) {
    for (var c = 0u; c < COMPONENTS; c++) {
      let first = FIRST + c * COMPONENT + column;
      var force = add_weak_derivative(load_line(first, SHEET), along_zeta[c]);
      for (var k = 0u; k < N; k++) {
        force[k] *= xi.y * eta.y * WEIGHTS[k];
      }
      store_line(first, SHEET, force);
    }
  }
  workgroupBarrier();
}
