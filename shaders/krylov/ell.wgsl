// WIDTH entries in every row, laid out [place in the row][row], with a thread to each row.
// Traffic: a number and 4 bytes an entry, padding included.

@compute @workgroup_size(THREADS)
fn main(invocation: Invocation) {
  let row = thread_index(invocation, THREADS);
  if (row >= LENGTH) {
    return;
  }
  var sum = Real();
  for (var place = 0u; place < WIDTH; place++) {
    sum = add(sum, term(place * LENGTH + row));
  }
  product[row] = sum;
}
