// Operations along one line of N nodes. The host supplies N, NODES, WEIGHTS, DERIVATIVE and WEAK_DERIVATIVE as
// constants, so once the loops are unrolled every coefficient is a literal.

alias Line = array<f32, N>;

// Derivatives of a vector field along three axes, or its fluxes through them.
alias Gradient = array<vec3f, 3>;

fn as_operands(given: Line) -> Line {
  var values = given;
  for (var n = 0u; n < N; n++) {
    // TF32 has ten bits after the point.
    if (TF32 == 1u) {
      values[n] = bitcast<f32>((bitcast<u32>(given[n]) + 0x1000u) & 0xffffe000u);
    }
  }
  return values;
}

// A coarse operand keeps more of a slope if the line's own level is taken from it first.
fn levelled(given: Line) -> Line {
  var values = given;
  for (var n = 0u; n < N; n++) {
    if (TF32 == 1u) {
      values[n] -= given[N / 2u];
    }
  }
  return values;
}

fn differentiate(given: Line) -> Line {
  let values = as_operands(levelled(given));
  var slopes: Line;
  for (var row = 0u; row < N; row++) {
    var sum = DERIVATIVE[row * N] * values[0];
    for (var column = 1u; column < N; column++) {
      sum += DERIVATIVE[row * N + column] * values[column];
    }
    slopes[row] = sum;
  }
  return slopes;
}

// sums + W⁻¹ Dᵀ W fluxes. With the weights W folded in, a node needs its own weight just once, at the very end.
fn add_weak_derivative(sums: Line, given: Line) -> Line {
  let fluxes = as_operands(given);
  var result = sums;
  for (var row = 0u; row < N; row++) {
    for (var column = 0u; column < N; column++) {
      result[row] += WEAK_DERIVATIVE[row * N + column] * fluxes[column];
    }
  }
  return result;
}

// A node's coordinate and weight. Selecting keeps the tables out of slow indexed memory.
fn node_and_weight(index: u32) -> vec2f {
  var found = vec2f();
  for (var node = 0u; node < N; node++) {
    found = select(found, vec2f(NODES[node], WEIGHTS[node]), node == index);
  }
  return found;
}
