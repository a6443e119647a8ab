import type { Vec3 } from '../../model/vector.ts';
import { interfaceHeight, type DeckInterface } from './interfaces.ts';
import type { MeshParFile, Range } from './mesh-par-file.ts';
import { refuse } from './text.ts';

/** An element, by its column along x and y and its sheet from the bottom, counted from 0. */
export type Cell = readonly [i: number, j: number, k: number];

/** SPECFEM3D's elements are always of degree 4. Its second point is off in the last bit, which decides some ties. */
export const GLL_POINTS: readonly number[] = [-1, -0.6546536707079772, 0, 0.6546536707079771, 1];

/** A point of an element in single precision, as SPECFEM3D's solver holds it, and how far it is from some target. */
export interface MeshNode {
  readonly cell: Cell;
  readonly reference: Vec3;
  readonly point: Vec3;
  readonly squaredDistance: number;
}

/** An index and those next to it, in order, from the first of a range up to but not including its end. */
export function around(index: number, [first, end]: Range): number[] {
  return [index - 1, index, index + 1].filter((other) => other >= first && other < end);
}

/** Applied to each corner's coordinates: `Math.fround` gives the mesh as SPECFEM3D's solver holds it. */
export type Rounding = (value: number) => number;
const exactly: Rounding = (value: number) => value;

function edgesOf([first, last]: Range, count: number): Float64Array {
  return Float64Array.from({ length: count + 1 }, (_, index) => first + (index / count) * (last - first));
}

export function between(low: number, high: number, reference: number): number {
  return low + ((reference + 1) / 2) * (high - low);
}

/** The corners of the internal mesher's regular mesh: upright columns, cut into sheets that follow the interfaces. */
export class DeckGrid {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly counts: Cell;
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
    this.counts = [...mesh.columns, this.levels.length];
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

  /** z of a level within a column, at reference coordinates of that column. */
  height(i: number, j: number, level: number, xi: number, eta: number, round: Rounding = exactly): number {
    const along = (row: number): number =>
      between(round(this.cornerHeight(i, row, level)), round(this.cornerHeight(i + 1, row, level)), xi);
    return between(along(j), along(j + 1), eta);
  }

  position([i, j, k]: Cell, [xi, eta, zeta]: Vec3): Vec3 {
    return [
      between(this.x[i], this.x[i + 1], xi),
      between(this.y[j], this.y[j + 1], eta),
      between(this.height(i, j, k, xi, eta), this.height(i, j, k + 1, xi, eta), zeta),
    ];
  }

  roundedCorner([i, j, k]: Cell, signs: Vec3): Vec3 {
    const [a, b, c] = signs.map((sign) => (sign + 1) / 2);
    return [
      Math.fround(this.x[i + a]),
      Math.fround(this.y[j + b]),
      Math.fround(this.cornerHeight(i + a, j + b, k + c)),
    ];
  }

  /** The points with these reference coordinates along each axis, less those that lie beyond a squared distance. */
  nodesOf(cell: Cell, references: readonly number[], target: Vec3, within: number = Infinity): MeshNode[] {
    const [i, j, k] = cell;
    const nodes: MeshNode[] = [];
    for (const eta of references) {
      for (const xi of references) {
        const x = Math.fround(between(this.x[i], this.x[i + 1], xi));
        const y = Math.fround(between(this.y[j], this.y[j + 1], eta));
        const across = (x - target[0]) ** 2 + (y - target[1]) ** 2;
        if (across > within) continue;
        const [base, top] = [this.height(i, j, k, xi, eta), this.height(i, j, k + 1, xi, eta)];
        for (const zeta of references) {
          const z = Math.fround(between(base, top, zeta));
          const squaredDistance = across + (z - target[2]) ** 2;
          if (squaredDistance <= within)
            nodes.push({ cell, reference: [xi, eta, zeta], point: [x, y, z], squaredDistance });
        }
      }
    }
    return nodes;
  }

  /** The reference coordinates of a point, each held within ±`limit`. */
  reference([i, j, k]: Cell, [x, y, z]: Vec3, limit: number, round: Rounding = exactly): Vec3 {
    const within = (low: number, high: number, at: number): number =>
      Math.min(Math.max((2 * (at - low)) / (high - low) - 1, -limit), limit);
    const xi = within(round(this.x[i]), round(this.x[i + 1]), x);
    const eta = within(round(this.y[j]), round(this.y[j + 1]), y);
    return [xi, eta, within(this.height(i, j, k, xi, eta, round), this.height(i, j, k + 1, xi, eta, round), z)];
  }

  /** The element that holds a point, or the nearest one; on a face, the one to the west, south or below. */
  cellAt(point: Vec3, round: Rounding = exactly): Cell {
    const i = firstIndex(this.counts[0] - 1, (index) => round(this.x[index + 1]) >= point[0]);
    const j = firstIndex(this.counts[1] - 1, (index) => round(this.y[index + 1]) >= point[1]);
    const [xi, eta] = this.reference([i, j, 0], point, 1, round);
    return [i, j, firstIndex(this.counts[2] - 1, (k) => this.height(i, j, k + 1, xi, eta, round) >= point[2])];
  }
}

/** The first index below `count` from which on the test holds, or `count`. */
export function firstIndex(count: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
