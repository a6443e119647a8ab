// Adds the product of ENTRIES entries that each name their row, in order of row. A thread takes one entry, so rows of any
// length cost alike. Nothing is atomic: a workgroup adds to the rows that end within it, and leaves its share of the one
// that goes on for `carry`. Traffic: a number and 8 bytes an entry.

@group(0) @binding(5) var<storage, read> rows: array<u32>;
@group(0) @binding(6) var<storage, read_write> carries: array<Real>;

const GROUPS = (ENTRIES + THREADS - 1u) / THREADS;
const NO_ROW = 0xffffffffu;

var<workgroup> running: array<Real, THREADS>;
var<workgroup> row_of: array<u32, THREADS>;

fn row_at(entry: u32) -> u32 {
  return select(NO_ROW, rows[min(entry, ENTRIES - 1u)], entry < ENTRIES);
}

@compute @workgroup_size(THREADS)
fn main(
  @builtin(local_invocation_index) thread: u32,
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) dispatch: vec3u,
) {
  let group = workgroup_index(id, dispatch);
  let entry = group * THREADS + thread;
  let row = row_at(entry);
  var sum = term(min(entry, ENTRIES - 1u));
  row_of[thread] = row;
  for (var gap = 1u; gap < THREADS; gap *= 2u) {
    running[thread] = sum;
    workgroupBarrier();
    if (thread >= gap && row_of[thread - gap] == row) {
      sum = add(sum, running[thread - gap]);
    }
    workgroupBarrier();
  }
  if (row != row_at(entry + 1u)) {
    product[row] = add(product[row], sum);
  } else if (thread == THREADS - 1u && row != NO_ROW) {
    carries[group] = sum;
  }
}

// The row that goes on past a workgroup's last entry, if any.
fn carried_row(group: u32) -> u32 {
  let next = row_at((group + 1u) * THREADS);
  return select(NO_ROW, next, row_at((group + 1u) * THREADS - 1u) == next);
}

@compute @workgroup_size(THREADS)
fn carry(invocation: Invocation) {
  let first = thread_index(invocation, THREADS);
  let row = carried_row(min(first, GROUPS));
  if (row == NO_ROW || (first > 0u && carried_row(first - 1u) == row)) {
    return;
  }
  var sum = product[row];
  for (var group = first; carried_row(group) == row; group++) {
    sum = add(sum, carries[group]);
  }
  product[row] = sum;
}
