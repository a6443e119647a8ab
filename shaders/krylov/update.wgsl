// y = a y + b x. The task's words are the two coefficients: a sign and two slots each; see space.ts.
// Traffic: three numbers an entry.

@group(0) @binding(1) var<storage, read> scalars: array<Real>;
@group(0) @binding(2) var<storage, read_write> y: array<Real>;
@group(0) @binding(3) var<storage, read> x: array<Real>;

fn coefficient(words: vec3i) -> Real {
  if (words.x == 0 || leading(scalars[words.z]) == 0.0) {
    return Real();
  }
  return f32(words.x) * over(scalars[words.y], scalars[words.z]);
}

@compute @workgroup_size(THREADS)
fn main(invocation: Invocation) {
  let at = thread_index(invocation, THREADS);
  if (at >= LENGTH) {
    return;
  }
  var sum = times(coefficient(task.second), x[at]);
  if (task.first.x != 0) {
    sum = add(sum, times(coefficient(task.first), y[at]));
  }
  y[at] = sum;
}
