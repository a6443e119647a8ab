// K u as a library's batched matrix products would give it: in three passes, with every result going through memory.
// It is only for `lobatto bench --contractions`, and is let off lightly: elements are like cubes with λ = μ = 1, nothing
// is gathered, summed between elements or stepped, and ζ stays in registers. The nodes' weights are left out.

// Each is laid out [element][tile][row][column]. `slopes` and `fluxes` have those for ξ and then those for η.
@group(0) @binding(0) var<storage, read> displacements: array<f16>;
@group(0) @binding(1) var<storage, read_write> slopes: array<f32>;
@group(0) @binding(2) var<storage, read_write> fluxes: array<f16>;
@group(0) @binding(3) var<storage, read_write> forces: array<f32>;

const ENTRIES = ELEMENTS * ELEMENT_TILES * TILE_ENTRIES;
const GROUP_ENTRIES = GROUP_TILES * TILE_ENTRIES;

struct Team {
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) shape: vec3u,
  @builtin(subgroup_id) subgroup: u32,
  @builtin(num_subgroups) subgroups: u32,
}

fn load_pair(site: u32, pair: u32) -> vec2f {
  return vec2f(1.0);
}

@compute @workgroup_size(THREADS)
fn forward(team: Team) {
  let derivative = load_operator(0u);
  let first = workgroup_index(team.id, team.shape) * GROUP_ENTRIES;
  for (var at = first + team.subgroup * TILE_ENTRIES; at < min(first + GROUP_ENTRIES, ENTRIES); at += team.subgroups * TILE_ENTRIES) {
    let along_xi = add_along_xi(Product(), subgroupMatrixLoad<Left, row_major>(&displacements, at, TILE), derivative);
    let along_eta = add_along_eta(Product(), subgroupMatrixLoad<Right, row_major>(&displacements, at, TILE), derivative);
    subgroupMatrixStore<row_major>(&slopes, at, along_xi, TILE);
    subgroupMatrixStore<row_major>(&slopes, ENTRIES + at, along_eta, TILE);
  }
}

@compute @workgroup_size(THREADS)
fn pointwise(invocation: Invocation) {
  let column = thread_index(invocation, THREADS);
  if (column >= ELEMENTS * N * N) {
    return;
  }
  let first = column / (N * N) * ELEMENT_TILES * TILE_ENTRIES;
  let in_plane = column % (N * N);
  var gradients: array<Gradient, N>;
  for (var c = 0u; c < 3u; c++) {
    var values: Line;
    for (var k = 0u; k < N; k++) {
      values[k] = f32(displacements[first + entry_in_tiles(c, k, in_plane)]);
    }
    let along_zeta = differentiate(values);
    for (var k = 0u; k < N; k++) {
      let at = first + entry_in_tiles(c, k, in_plane);
      gradients[k][0][c] = slopes[at];
      gradients[k][1][c] = slopes[ENTRIES + at];
      gradients[k][2][c] = along_zeta[k];
    }
  }
  for (var c = 0u; c < 3u; c++) {
    var through_zeta: Line;
    for (var k = 0u; k < N; k++) {
      let flux = flux_of(0u, gradients[k]);
      fluxes[first + entry_in_tiles(c, k, in_plane)] = f16(flux[0][c]);
      fluxes[ENTRIES + first + entry_in_tiles(c, k, in_plane)] = f16(flux[1][c]);
      through_zeta[k] = flux[2][c];
    }
    let force = add_weak_derivative(Line(), through_zeta);
    for (var k = 0u; k < N; k++) {
      forces[first + entry_in_tiles(c, k, in_plane)] = force[k];
    }
  }
}

@compute @workgroup_size(THREADS)
fn backward(team: Team) {
  let weak = load_operator(1u);
  let first = workgroup_index(team.id, team.shape) * GROUP_ENTRIES;
  for (var at = first + team.subgroup * TILE_ENTRIES; at < min(first + GROUP_ENTRIES, ENTRIES); at += team.subgroups * TILE_ENTRIES) {
    let of_zeta = subgroupMatrixLoad<Product, row_major>(&forces, at, TILE);
    let of_xi = add_along_xi(of_zeta, subgroupMatrixLoad<Left, row_major>(&fluxes, at, TILE), weak);
    let of_all = add_along_eta(of_xi, subgroupMatrixLoad<Right, row_major>(&fluxes, ENTRIES + at, TILE), weak);
    subgroupMatrixStore<row_major>(&forces, at, of_all, TILE);
  }
}
