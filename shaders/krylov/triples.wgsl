// Vectors and 3 × 3 matrices of either kind of Real.

alias Triple = array<Real, 3>;
// By rows.
alias Matrix = array<Triple, 3>;

fn scaled(factor: Real, a: Triple) -> Triple {
  return Triple(times(factor, a[0]), times(factor, a[1]), times(factor, a[2]));
}

fn plus(a: Triple, b: Triple) -> Triple {
  return Triple(add(a[0], b[0]), add(a[1], b[1]), add(a[2], b[2]));
}

fn minus(a: Triple, b: Triple) -> Triple {
  return plus(a, Triple(-b[0], -b[1], -b[2]));
}

fn inner(a: Triple, b: Triple) -> Real {
  return add(add(times(a[0], b[0]), times(a[1], b[1])), times(a[2], b[2]));
}

fn crossed(a: Triple, b: Triple) -> Triple {
  return Triple(
    add(times(a[1], b[2]), -times(a[2], b[1])),
    add(times(a[2], b[0]), -times(a[0], b[2])),
    add(times(a[0], b[1]), -times(a[1], b[0])),
  );
}

// The sum of a matrix's rows, each times its weight.
fn blended(weights: Triple, rows: Matrix) -> Triple {
  return plus(plus(scaled(weights[0], rows[0]), scaled(weights[1], rows[1])), scaled(weights[2], rows[2]));
}
