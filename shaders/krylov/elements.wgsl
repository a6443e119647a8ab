// Adds the stiffness of some terms, no two of which share a point, with a workgroup to each and a thread to each node.
// The task's words are the first term and their number. Traffic: 4 bytes and nine numbers a node, and its coefficients.

struct Term {
  element: u32,
  first_modulus: u32,
  // 0 if all nodes have the same.
  moduli_per_node: u32,
  // The only one whose derivatives count, or 3.
  axis: u32,
}

@group(0) @binding(1) var<storage, read_write> product: array<Real>;
@group(0) @binding(2) var<storage, read> x: array<Real>;
@group(0) @binding(3) var<storage, read> points: array<u32>;
@group(0) @binding(4) var<storage, read> terms: array<Term>;
// For each term, its factor and then x, y and z of each monomial of its element's map.
@group(0) @binding(5) var<storage, read> shapes: array<Real>;
// The derivative matrix; then for each node, its weight and each monomial's slopes along ξ, η and ζ.
@group(0) @binding(7) var<storage, read> tables: array<Real>;

const NODES = N * N * N;
const RECORD = 1u + 3u * MONOMIALS;
const STRIDES = array(1u, N, N * N);

var<workgroup> nodal: array<Triple, NODES>;

// Row a is J ∂ξ_a/∂x.
struct Metric {
  cofactors: Matrix,
  jacobian: Real,
}

fn metric_at(shape: u32, table: u32) -> Metric {
  var tangents = Matrix();
  for (var at = 1u; at < turns(RECORD); at += 3u) {
    let monomial = Triple(shapes[shape + at], shapes[shape + at + 1u], shapes[shape + at + 2u]);
    for (var a = 0u; a < turns(3u); a++) {
      tangents[a] = plus(tangents[a], scaled(tables[table + at + a], monomial));
    }
  }
  let cofactors = Matrix(
    crossed(tangents[1], tangents[2]),
    crossed(tangents[2], tangents[0]),
    crossed(tangents[0], tangents[1]),
  );
  return Metric(cofactors, inner(tangents[0], cofactors[0]));
}

// From differences, so that a large common motion costs no digits.
fn reference_gradient(node: u32) -> Matrix {
  var gradient = Matrix();
  for (var a = 0u; a < turns(3u); a++) {
    let own = node / STRIDES[a] % N;
    for (var other = 0u; other < turns(N); other++) {
      let difference = minus(nodal[node + (other - own) * STRIDES[a]], nodal[node]);
      gradient[a] = plus(gradient[a], scaled(tables[own * N + other], difference));
    }
  }
  return gradient;
}

fn keeping(axis: u32, tensor: Matrix) -> Matrix {
  var kept = tensor;
  for (var a = 0u; a < 3u; a++) {
    if (axis != 3u && axis != a) {
      kept[a] = Triple();
    }
  }
  return kept;
}

@compute @workgroup_size(NODES)
fn main(
  @builtin(local_invocation_index) node: u32,
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) dispatch: vec3u,
) {
  let group = workgroup_index(id, dispatch);
  if (group >= u32(task.first.y)) {
    return;
  }
  let index = u32(task.first.x) + group;
  let term = terms[index];
  let point = 3u * points[NODES * term.element + node];
  nodal[node] = Triple(x[point], x[point + 1u], x[point + 2u]);
  workgroupBarrier();

  let table = N * N + RECORD * node;
  let metric = metric_at(RECORD * index, table);
  let c = metric.cofactors;
  let reference = reference_gradient(node);
  var gradient = Matrix();
  for (var a = 0u; a < turns(3u); a++) {
    gradient[a] = blended(Triple(c[0][a], c[1][a], c[2][a]), reference);
  }
  let flux = keeping(term.axis, law(keeping(term.axis, gradient), term.first_modulus + term.moduli_per_node * node));
  let weight = over(times(shapes[RECORD * index], tables[table]), metric.jacobian);

  var force = Triple(product[point], product[point + 1u], product[point + 2u]);
  for (var a = 0u; a < turns(3u); a++) {
    workgroupBarrier();
    nodal[node] = scaled(weight, blended(c[a], flux));
    workgroupBarrier();
    let own = node / STRIDES[a] % N;
    for (var other = 0u; other < turns(N); other++) {
      force = plus(force, scaled(tables[other * N + own], nodal[node + (other - own) * STRIDES[a]]));
    }
  }
  for (var a = 0u; a < 3u; a++) {
    product[point + a] = force[a];
  }
}
