import { bisectRight, max, min, range } from 'd3-array';
import { gridSize, type MeshGrid } from '../../../core/mesh/grid.ts';
import { columnHeights } from '../../../core/mesh/pillar.ts';
import { groundHeight } from '../../../core/model/ground.ts';
import type { Model } from '../../../core/model/schema.ts';
import { between } from '../../../core/model/surface.ts';
import { clamp, toFraction, type Axis, type Box } from './box.ts';
import type { Element, Ground, Medium, Relief } from './ground.ts';

/** The most cells along a side of the drawn terrain, and the fewest, to which coarse columns are divided. */
const MOST_RELIEF_CELLS = 256;
const FEWEST_RELIEF_CELLS = 48;

/** The mesh that `buildMesh` makes of a grid, worked out only where it is looked at. */
export class LayeredGround implements Ground {
  readonly box: Box;
  readonly relief: Relief;
  readonly columns: readonly [number, number];
  readonly media: readonly Medium[];
  readonly isSolverMesh: boolean;

  private readonly model: Model;
  private readonly grid: MeshGrid;
  private readonly size: readonly [number, number, number];
  /** The columns' edges along x and y, and the surface at their nodes, in fractions of the box. */
  private readonly edges: readonly Float64Array[];
  private readonly tops: Float64Array;
  private readonly regions: NonNullable<NonNullable<Model['mesh']>['regions']>;
  private readonly layerOfLevel: readonly number[];
  private readonly heights = new Map<number, Float32Array>();

  constructor(model: Model, grid: MeshGrid, isSolverMesh: boolean) {
    const { domain, layers } = model;
    const tops = Float64Array.from([...grid.y].flatMap((y) => [...grid.x].map((x) => groundHeight(model, x, y))));
    this.model = model;
    this.grid = grid;
    this.isSolverMesh = isSolverMesh;
    this.size = gridSize(grid);
    this.columns = [this.size[0], this.size[1]];
    this.box = {
      min: [domain.x[0], domain.y[0], -domain.depth],
      size: [domain.x[1] - domain.x[0], domain.y[1] - domain.y[0], (max(tops) ?? 0) + domain.depth],
    };
    this.edges = [grid.x.map((x) => toFraction(this.box, 0, x)), grid.y.map((y) => toFraction(this.box, 1, y))];
    this.tops = tops.map((z) => toFraction(this.box, 2, z));
    this.regions = (isSolverMesh && model.mesh?.regions) || [];
    this.layerOfLevel = grid.layerElements.flatMap((count, layer) => range(count).map(() => layer)).reverse();
    this.media = [...layers, ...this.regions].map(({ vp, vs, rho }, index) => [vp, vs, rho, index]);
    this.relief = this.sampleRelief();
  }

  *elementsAcross(axis: Axis, at: number): Iterable<Element> {
    const [is, js] = [0, 1].map((along) => (along === axis ? [this.columnAt(axis, at)] : range(this.size[along])));
    for (const j of js) {
      for (const i of is) {
        const pillars = [0, 1, 2, 3].map((corner) => this.heightsAt(i + (corner & 1), j + (corner >> 1)));
        const [a, b, c, d] = pillars;
        for (let k = 0; k < this.size[2]; k++) {
          if (axis === 2 && Math.min(a[k], b[k], c[k], d[k]) > at) break;
          if (axis === 2 && Math.max(a[k + 1], b[k + 1], c[k + 1], d[k + 1]) < at) continue;
          yield this.element(i, j, k, pillars);
        }
      }
    }
  }

  mediumAtSurface(x: number, y: number): Medium {
    return this.media[this.materialAt(this.columnAt(0, x), this.columnAt(1, y), this.size[2] - 1)];
  }

  surfaceEdges(): number[] {
    const [nx, ny] = this.size;
    const node = (i: number, j: number): number[] => [this.edges[0][i], this.edges[1][j], this.tops[i + (nx + 1) * j]];
    const ends: number[] = [];
    for (let j = 0; j <= ny; j++) {
      for (let i = 0; i <= nx; i++) {
        if (i > 0) ends.push(...node(i - 1, j), ...node(i, j));
        if (j > 0) ends.push(...node(i, j - 1), ...node(i, j));
      }
    }
    return ends;
  }

  private columnAt(axis: number, fraction: number): number {
    return clamp(bisectRight(this.edges[axis], fraction) - 1, 0, this.size[axis] - 1);
  }

  private heightsAt(i: number, j: number): Float32Array {
    const node = i + this.grid.x.length * j;
    const heights =
      this.heights.get(node) ??
      new Float32Array(columnHeights(this.model, this.grid, i, j).map((z) => toFraction(this.box, 2, z)));
    this.heights.set(node, heights);
    return heights;
  }

  /** An index into `media`, or −1 outside the mesh. Regions count elements from 1, and later ones win. */
  private materialAt(i: number, j: number, k: number): number {
    if (i < 0 || j < 0 || k < 0 || i >= this.size[0] || j >= this.size[1] || k >= this.size[2]) return -1;
    const holds = ([first, last]: readonly number[], index: number): boolean => first <= index + 1 && index < last;
    const region = this.regions.findLastIndex(({ x, y, z }) => holds(x, i) && holds(y, j) && holds(z, k));
    return region < 0 ? this.layerOfLevel[k] : this.model.layers.length + region;
  }

  private element(i: number, j: number, k: number, pillars: Float32Array[]): Element {
    const corners: number[] = [];
    for (let corner = 0; corner < 8; corner++) {
      const [east, north, up] = [corner & 1, (corner >> 1) & 1, corner >> 2];
      corners.push(this.edges[0][i + east], this.edges[1][j + north], pillars[corner & 3][k + up]);
    }
    const material = this.materialAt(i, j, k);
    let borders = 0;
    for (let face = 0; face < 6; face++) {
      const step = (axis: number): number => (face >> 1 === axis ? 2 * (face & 1) - 1 : 0);
      if (this.materialAt(i + step(0), j + step(1), k + step(2)) !== material) borders |= 1 << face;
    }
    return { corners, medium: this.media[material], borders };
  }

  /** The mesh's own surface, bilinear on each column, rather than the ideal terrain. */
  private sampleRelief(): Relief {
    const lowest = min(this.tops) ?? 1;
    const [nx, ny] = this.columns.map((count) =>
      lowest === 1 ? 1 : Math.min(count * Math.ceil(FEWEST_RELIEF_CELLS / count), MOST_RELIEF_CELLS),
    );
    const heights = range(ny + 1).flatMap((j) => range(nx + 1).map((i) => this.topAt(i / nx, j / ny)));
    return { size: [nx + 1, ny + 1], heights: new Float32Array(heights), lowest };
  }

  private topAt(x: number, y: number): number {
    const [i, j] = [this.columnAt(0, x), this.columnAt(1, y)];
    const [xs, ys] = this.edges;
    const alongRow = (row: number): number => {
      const node = i + xs.length * row;
      return between(this.tops[node], this.tops[node + 1], (x - xs[i]) / (xs[i + 1] - xs[i]));
    };
    return between(alongRow(j), alongRow(j + 1), (y - ys[j]) / (ys[j + 1] - ys[j]));
  }
}
