// Numbers as 32-bit floats. real-pair.wgsl has the same functions.

alias Real = f32;

fn real(value: f32) -> Real {
  return value;
}

fn leading(a: Real) -> f32 {
  return a;
}

fn add(a: Real, b: Real) -> Real {
  return a + b;
}

fn times(a: Real, b: Real) -> Real {
  return a * b;
}

fn over(a: Real, b: Real) -> Real {
  return a / b;
}

fn root(a: Real) -> Real {
  return sqrt(a);
}

fn turns(count: u32) -> u32 {
  return count;
}
