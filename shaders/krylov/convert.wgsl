// Takes a vector from the other arithmetic, whose numbers are WORDS floats each. Traffic: three floats an entry.

@group(0) @binding(1) var<storage, read_write> y: array<Real>;
@group(0) @binding(2) var<storage, read> x: array<f32>;

@compute @workgroup_size(THREADS)
fn main(invocation: Invocation) {
  let at = thread_index(invocation, THREADS);
  if (at < LENGTH) {
    y[at] = real(x[WORDS * at]);
  }
}
