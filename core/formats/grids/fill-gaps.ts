/**
 * Fills NaN in place, a ring at a time from the edge of each gap, with the mean of the neighbours that are known by
 * then. `counts` are the grid's sides, the fastest first. Gives how many were filled: none if nothing is known.
 */
export function fillGaps(values: Float32Array | Float64Array, counts: readonly number[]): number {
  const visitNeighbours = (node: number, visit: (other: number) => void): void => {
    let stride = 1;
    for (const count of counts) {
      const index = Math.floor(node / stride) % count;
      if (index > 0) visit(node - stride);
      if (index < count - 1) visit(node + stride);
      stride *= count;
    }
  };
  const meanAbout = (node: number): number => {
    let [sum, known] = [0, 0];
    visitNeighbours(node, (other) => {
      if (Number.isNaN(values[other])) return;
      sum += values[other];
      known++;
    });
    return sum / known;
  };
  let ring: number[] = [];
  values.forEach((value, node) => {
    if (Number.isNaN(value) && !Number.isNaN(meanAbout(node))) ring.push(node);
  });
  let filled = 0;
  while (ring.length > 0) {
    const means = ring.map(meanAbout);
    // An infinite neighbour could give NaN, and the ring would never close.
    ring.forEach((node, n) => (values[node] = means[n] || 0));
    filled += ring.length;
    const next = new Set<number>();
    for (const node of ring) visitNeighbours(node, (other) => Number.isNaN(values[other]) && next.add(other));
    ring = [...next];
  }
  return filled;
}
