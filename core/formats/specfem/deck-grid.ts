import { interfaceHeight, type DeckInterface } from './interfaces.ts';
import type { MeshParFile, Range } from './mesh-par-file.ts';
import { refuse } from './text.ts';

function edgesOf([first, last]: Range, count: number): Float64Array {
  return Float64Array.from({ length: count + 1 }, (_, index) => first + (index / count) * (last - first));
}

/** The corners of the internal mesher's finest cells: upright columns, cut into sheets that follow the interfaces. */
export class DeckGrid {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly sheets: number;
  /** For the floor and each interface, z over every corner of the columns, x fastest. */
  private readonly surfaces: Float64Array[];
  /** For each level of corners, the surface under it and how far it is towards the next. */
  private readonly levels: { below: number; fraction: number }[];

  constructor(mesh: MeshParFile, interfaces: readonly DeckInterface[]) {
    this.x = edgesOf(mesh.x, mesh.columns[0]);
    this.y = edgesOf(mesh.y, mesh.columns[1]);
    const floor = new Float64Array(this.x.length * this.y.length).fill(mesh.floor);
    this.surfaces = [floor, ...interfaces.map((surface) => this.sample(surface, mesh))];
    this.levels = interfaces.flatMap(({ elements }, below) =>
      Array.from({ length: elements }, (_, sheet) => ({ below, fraction: sheet / elements })),
    );
    this.sheets = this.levels.length;
    this.levels.push({ below: interfaces.length, fraction: 0 });
    interfaces.forEach((surface, below) => this.checkThickness(surface, below));
  }

  private sample(surface: DeckInterface, mesh: MeshParFile): Float64Array {
    const isLevel = surface.heights.every((height) => height === surface.heights[0]);
    const projection = surface.degrees && !isLevel ? mesh.coordinates.projection() : undefined;
    return Float64Array.from({ length: this.x.length * this.y.length }, (_, node) => {
      const at = this.nodePosition(node);
      return interfaceHeight(surface, ...(projection?.toDegrees(...at) ?? at));
    });
  }

  private nodePosition(node: number): [number, number] {
    return [this.x[node % this.x.length], this.y[Math.floor(node / this.x.length)]];
  }

  private checkThickness({ row }: DeckInterface, below: number): void {
    const [base, top] = this.surfaces.slice(below, below + 2);
    const node = top.findIndex((z, index) => !(z > base[index]));
    if (node < 0) return;
    const [x, y] = this.nodePosition(node);
    refuse(
      row,
      `At x = ${x}, y = ${y} this interface (z = ${top[node]}) is not above ` +
        `${below ? 'the one before' : 'the floor'} (z = ${base[node]}).`,
      below ? 'List interfaces from the lowest up, and keep them apart.' : 'Raise it, or DEPTH_BLOCK_KM.',
    );
  }

  /** z of a corner; level 0 is the floor. */
  cornerHeight(i: number, j: number, level: number): number {
    const { below, fraction } = this.levels[level];
    const node = j * this.x.length + i;
    const base = this.surfaces[below][node];
    return fraction ? base + fraction * (this.surfaces[below + 1][node] - base) : base;
  }
}
