import { least } from 'd3-array';

/** An interface gets a face in elements that are at most this many times as wide as the sheets on either side. */
const FLATTEST = 16;
/** A slab is halved at an interface that lies within this share of its thickness from its middle. */
const SNAP = 1 / 6;

/** The depths that one level of blocks spans, and its halves on the next level. Depths are nominal; see strata.ts. */
export class Slab {
  readonly top: number;
  readonly base: number;
  /** The top, the interfaces that elements of this level follow, and the base. Both halves keep them. */
  readonly planes: readonly number[];
  readonly #width: number;
  readonly #interfaces: readonly number[];
  #halves?: readonly Slab[];

  /** `kept` are the planes that it must have, in order. */
  constructor(kept: readonly number[], interfaces: readonly number[], width: number) {
    [this.top, this.base] = [kept[0], kept[kept.length - 1]];
    this.#width = width;
    this.#interfaces = interfaces.filter((depth) => depth > this.top && depth < this.base);
    const planes = [...kept];
    for (const depth of this.#interfaces)
      if (planes.every((plane) => Math.abs(plane - depth) >= width / FLATTEST)) planes.push(depth);
    this.planes = planes.sort((a, b) => a - b);
  }

  /** The upper, then the lower. */
  get halves(): readonly Slab[] {
    if (this.#halves) return this.#halves;
    const { top, base, planes } = this;
    const middle = (top + base) / 2;
    const gap = (depth: number): number => Math.abs(depth - middle);
    const near = (depths: readonly number[]): number | undefined =>
      least(
        depths.filter((depth) => gap(depth) <= SNAP * (base - top)),
        gap,
      );
    const cut = near(planes) ?? near(this.#interfaces) ?? middle;
    return (this.#halves = [
      [...planes.filter((depth) => depth < cut), cut],
      [cut, ...planes.filter((depth) => depth > cut)],
    ].map((kept) => new Slab(kept, this.#interfaces, this.#width / 2)));
  }
}
