// Quasi-double numbers: the sum of two 32-bit floats, the second under the first's last place.

alias Real = vec2f;

// WGSL lets a compiler reassociate, and so cancel the very rounding that these functions recover. It cannot see through
// this, as it does not know that the word is zero.
fn rounded(value: f32) -> f32 {
  return bitcast<f32>(bitcast<u32>(value) ^ task.zero);
}

fn exact_sum(a: f32, b: f32) -> Real {
  let sum = rounded(a + b);
  let of_b = rounded(sum - a);
  return Real(sum, rounded(a - rounded(sum - of_b)) + rounded(b - of_b));
}

// For a that is no smaller than b.
fn normalised(a: f32, b: f32) -> Real {
  let sum = rounded(a + b);
  return Real(sum, b - rounded(sum - a));
}

// By halves of twelve bits, whose products are exact. `fma` would do, but need not be fused.
fn exact_product(a: f32, b: f32) -> Real {
  let high = bitcast<vec2f>(bitcast<vec2u>(vec2f(a, b)) & vec2u(0xfffff000u));
  let low = vec2f(rounded(a - high.x), rounded(b - high.y));
  let product = rounded(a * b);
  let most = rounded(rounded(rounded(high.x * high.y - product) + high.x * low.y) + low.x * high.y);
  return Real(product, most + low.x * low.y);
}

fn real(value: f32) -> Real {
  return Real(value, 0.0);
}

fn leading(a: Real) -> f32 {
  return a.x;
}

fn add(a: Real, b: Real) -> Real {
  let sum = exact_sum(a.x, b.x);
  return exact_sum(sum.x, rounded(sum.y + (a.y + b.y)));
}

fn times(a: Real, b: Real) -> Real {
  let product = exact_product(a.x, b.x);
  return normalised(product.x, rounded(product.y + (a.x * b.y + a.y * b.x)));
}

fn over(a: Real, b: Real) -> Real {
  let guess = rounded(a.x / b.x);
  return normalised(guess, rounded(add(a, -times(b, real(guess))).x / b.x));
}

fn root(a: Real) -> Real {
  let guess = rounded(sqrt(a.x));
  if (guess == 0.0) {
    return Real();
  }
  return normalised(guess, rounded(add(a, -exact_product(guess, guess)).x / (2.0 * guess)));
}

// A loop's count that a compiler cannot see. Unrolled, the element kernel in pairs takes minutes to compile.
fn turns(count: u32) -> u32 {
  return count + task.zero;
}
