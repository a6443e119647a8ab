// Compressed rows of a matrix between points, with a thread to each component of each row.

@group(0) @binding(5) var<storage, read> row_starts: array<u32>;

@compute @workgroup_size(THREADS)
fn main(invocation: Invocation) {
  let at = thread_index(invocation, THREADS);
  if (at >= LENGTH) {
    return;
  }
  var sum = Real();
  let end = row_starts[at / 3u + 1u];
  for (var entry = row_starts[at / 3u]; entry < end; entry++) {
    sum = add(sum, times(values[entry], x[3u * columns[entry] + at % 3u]));
  }
  product[at] = sum;
}
