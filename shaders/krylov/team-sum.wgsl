// Sums over teams of neighbouring threads, always in the same order.

var<workgroup> shares: array<Real, THREADS>;

// The first thread of each team gets its sum. `size` is a power of two, and every thread must call this.
fn team_sum(thread: u32, share: Real, size: u32) -> Real {
  shares[thread] = share;
  for (var gap = size / 2u; gap > 0u; gap /= 2u) {
    workgroupBarrier();
    if (thread % size < gap) {
      shares[thread] = add(shares[thread], shares[thread + gap]);
    }
  }
  return shares[thread];
}
