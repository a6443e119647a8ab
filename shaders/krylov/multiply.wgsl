// The product of two vectors, entry by entry. Traffic: three numbers an entry.

@group(0) @binding(1) var<storage, read_write> product: array<Real>;
@group(0) @binding(2) var<storage, read> y: array<Real>;
@group(0) @binding(3) var<storage, read> x: array<Real>;

@compute @workgroup_size(THREADS)
fn main(invocation: Invocation) {
  let at = thread_index(invocation, THREADS);
  if (at < LENGTH) {
    product[at] = times(x[at], y[at]);
  }
}
