import { around, GLL_POINTS, type DeckGrid } from './deck-grid.ts';

const single = Math.fround;

interface Node {
  readonly squaredDistance: number;
  readonly z: number;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => single(total + value));

function leastOf<Item>(items: readonly Item[], measure: (item: Item) => number): Item {
  return items.reduce((best, item) => (measure(item) < measure(best) ? item : best));
}

/**
 * The height from which SPECFEM3D measures a depth: not the top face itself, but an average of four of its GLL points
 * by inverse distance. Every step is in single precision, which moves points by up to half a metre in UTM coordinates.
 */
export function estimateSurface(grid: DeckGrid, x: number, y: number): number {
  const nodeAt = (i: number, j: number, a: number, b: number): Node => {
    const point = grid.position([i, j, grid.counts[2] - 1], [GLL_POINTS[a], GLL_POINTS[b], 1]).map(single);
    const offsets = [single(single(x) - point[0]), single(single(y) - point[1])];
    return { squaredDistance: sum(offsets.map((offset) => single(offset * offset))), z: point[2] };
  };

  const [column, row] = grid.cellAt([x, y, 0]);
  let nearest = { i: column, j: row, a: 2, b: 2, squaredDistance: Infinity };
  for (const j of around(row, [0, grid.counts[1]])) {
    for (const i of around(column, [0, grid.counts[0]])) {
      for (let inner = 0; inner < 9; inner++) {
        const [a, b] = [1 + (inner % 3), 1 + Math.floor(inner / 3)];
        const { squaredDistance } = nodeAt(i, j, a, b);
        if (squaredDistance < nearest.squaredDistance) nearest = { i, j, a, b, squaredDistance };
      }
    }
  }

  const { i, j, a, b } = nearest;
  const quarter = [0, 1, 2, 3];
  const cells = quarter.map((cell) =>
    quarter.map((corner) => nodeAt(i, j, a + (cell & 1) - (corner & 1), b + (cell >> 1) - (corner >> 1))),
  );
  const corners = leastOf(cells, (cell) => sum(cell.map((node) => node.squaredDistance)));
  const hit = corners.find((node) => node.squaredDistance < 1e-18);
  if (hit) return hit.z;
  const weights = corners.map((node) => single(1 / single(Math.sqrt(node.squaredDistance))));
  const total = sum(weights);
  return sum(corners.map((node, corner) => single(single(weights[corner] / total) * node.z)));
}
