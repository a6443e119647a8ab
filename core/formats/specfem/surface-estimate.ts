import type { Vec3 } from '../../model/vector.ts';
import { BoxTree } from './box-tree.ts';
import { GLL_POINTS, perAxis, type DeckElements } from './deck-elements.ts';

const single = Math.fround;

interface Node {
  readonly squaredDistance: number;
  readonly z: number;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => single(total + value));

function leastOf<Item>(items: readonly Item[], measure: (item: Item) => number): Item {
  return items.reduce((best, item) => (measure(item) < measure(best) ? item : best));
}

/** A face's 5 × 5 points. */
function faceReferences(face: number): Vec3[] {
  const first = face >> 1 === 0 ? 1 : 0;
  return GLL_POINTS.flatMap((b) =>
    GLL_POINTS.map((a) => perAxis((axis) => (axis === face >> 1 ? 2 * (face & 1) - 1 : axis === first ? a : b))),
  );
}

const INNER = [6, 7, 8, 11, 12, 13, 16, 17, 18];
const CELL = [0, 1, 5, 6];

/**
 * The height from which SPECFEM3D measures a depth: not a free face itself, but an average of four of its GLL points
 * by inverse distance. Every step is in single precision, which moves points by up to half a metre in UTM coordinates.
 */
export class SurfaceEstimate {
  readonly #faces: readonly number[];
  readonly #tree: BoxTree;
  readonly #samplers: ((element: number) => Float32Array)[];

  /** The free faces are numbered 6 · element + face. Of two that are equally near, the earlier counts. */
  constructor(elements: DeckElements, faces: readonly number[]) {
    this.#faces = faces;
    const boxes = new Float64Array(6 * faces.length);
    this.#tree = new BoxTree(
      boxes.map((_, at) =>
        at % 3 === 2 ? 0 : elements.boxes[6 * Math.floor(faces[Math.floor(at / 6)] / 6) + (at % 6)],
      ),
    );
    this.#samplers = [0, 1, 2, 3, 4, 5].map((face) => elements.sampler(faceReferences(face)));
  }

  heightAt(x: number, y: number): number {
    if (this.#faces.length === 0) return 0;
    const nearestInner = (nodes: readonly Node[]): number => leastOf(INNER, (node) => nodes[node].squaredDistance);
    const { items } = this.#tree.nearest([x, y, 0], (item) => {
      const nodes = this.#nodesOf(this.#faces[item], x, y);
      return nodes[nearestInner(nodes)].squaredDistance;
    });
    const nodes = this.#nodesOf(this.#faces[items[0]], x, y);
    const nearest = nearestInner(nodes);
    const cells = CELL.map((cell) => CELL.map((corner) => nodes[nearest + cell - corner]));
    const corners = leastOf(cells, (cell) => sum(cell.map((node) => node.squaredDistance)));
    const hit = corners.find((node) => node.squaredDistance < 1e-18);
    if (hit) return hit.z;
    const weights = corners.map((node) => single(1 / single(Math.sqrt(node.squaredDistance))));
    const total = sum(weights);
    return sum(corners.map((node, corner) => single(single(weights[corner] / total) * node.z)));
  }

  #nodesOf(face: number, x: number, y: number): Node[] {
    const points = this.#samplers[face % 6](Math.floor(face / 6));
    return Array.from({ length: points.length / 3 }, (_, node) => {
      const [east, north] = [single(single(x) - points[3 * node]), single(single(y) - points[3 * node + 1])];
      return { squaredDistance: single(single(east * east) + single(north * north)), z: points[3 * node + 2] };
    });
  }
}
