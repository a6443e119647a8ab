export interface SearchLimits {
  /** The search ends once the corners agree to this, both in place and in cost. */
  readonly tolerance: number;
  readonly evaluations: number;
}

interface Corner {
  readonly point: number[];
  readonly cost: number;
}

/** Nelder and Mead's search for a minimum, from `start` and the points that `nudge` makes of each of its coordinates. */
export function simplexSearch(
  costOf: (point: readonly number[]) => number,
  start: readonly number[],
  nudge: (coordinate: number) => number,
  limits: SearchLimits,
): number[] {
  let evaluations = 0;
  const cornerAt = (point: number[]): Corner => {
    evaluations++;
    return { point, cost: costOf(point) };
  };
  const size = start.length;
  let corners = Array.from({ length: size + 1 }, (_, corner) =>
    cornerAt(start.map((value, axis) => (axis === corner - 1 ? nudge(value) : value))),
  );
  for (;;) {
    corners.sort((a, b) => a.cost - b.cost);
    const [best, worst] = [corners[0], corners[size]];
    const gaps = corners.flatMap(({ point, cost }) => [
      cost - best.cost,
      ...point.map((x, axis) => x - best.point[axis]),
    ]);
    if (evaluations >= limits.evaluations || gaps.every((gap) => Math.abs(gap) <= limits.tolerance)) return best.point;

    const others = corners.slice(0, size);
    const centre = start.map((_, axis) => others.reduce((sum, { point }) => sum + point[axis], 0) / size);
    const beyond = (reach: number): Corner =>
      cornerAt(centre.map((x, axis) => (1 + reach) * x - reach * worst.point[axis]));
    const reflected = beyond(1);
    if (reflected.cost < best.cost) {
      const expanded = beyond(2);
      corners[size] = expanded.cost < reflected.cost ? expanded : reflected;
    } else if (reflected.cost < corners[size - 1].cost) corners[size] = reflected;
    else {
      const outside = reflected.cost < worst.cost;
      const contracted = beyond(outside ? 0.5 : -0.5);
      if (outside ? contracted.cost <= reflected.cost : contracted.cost < worst.cost) corners[size] = contracted;
      else
        corners = [
          best,
          ...corners.slice(1).map(({ point }) => cornerAt(point.map((x, axis) => (x + best.point[axis]) / 2))),
        ];
    }
  }
}
