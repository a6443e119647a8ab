// Between a field at the points and one at each element's own eight corners; see `CornerMap` in element-form.ts.
// A thread takes one component of a point, or of a corner.

@group(0) @binding(1) var<storage, read_write> product: array<Real>;
@group(0) @binding(2) var<storage, read> x: array<Real>;
@group(0) @binding(3) var<storage, read> points: array<u32>;
@group(0) @binding(4) var<storage, read> owners: array<u32>;
@group(0) @binding(5) var<storage, read> shapes: array<Real>;

@compute @workgroup_size(THREADS)
fn prolong(invocation: Invocation) {
  let at = thread_index(invocation, THREADS);
  if (at >= LENGTH) {
    return;
  }
  let owner = owners[at / 3u];
  var sum = Real();
  for (var corner = 0u; corner < 8u && owner != NO_OWNER; corner++) {
    let value = x[3u * (8u * (owner / NODES) + corner) + at % 3u];
    sum = add(sum, times(shapes[8u * (owner % NODES) + corner], value));
  }
  product[at] = sum;
}

@compute @workgroup_size(THREADS)
fn gather(invocation: Invocation) {
  let at = thread_index(invocation, THREADS);
  if (at >= 24u * ELEMENTS) {
    return;
  }
  let first = NODES * (at / 24u);
  var sum = Real();
  for (var node = 0u; node < turns(NODES); node++) {
    let point = points[first + node];
    if (owners[point] == first + node) {
      sum = add(sum, times(shapes[8u * node + (at / 3u) % 8u], x[3u * point + at % 3u]));
    }
  }
  product[at] = sum;
}
