import { Slab } from './slabs.ts';

/** About a cube of ground. The planes of its slab cut it into elements. */
export interface Block {
  readonly level: number;
  /** Counted in its own width: eastwards and northwards from the tree's centre, and downwards from the ground. */
  readonly index: readonly [number, number, number];
  readonly width: number;
  readonly slab: Slab;
  children?: readonly Block[];
}

/** Steps to the 26 neighbours of a block. */
export const DIRECTIONS: readonly (readonly number[])[] = Array.from({ length: 27 }, (_, at) => [
  (at % 3) - 1,
  (Math.floor(at / 3) % 3) - 1,
  Math.floor(at / 9) - 1,
]).filter((steps) => steps.some(Boolean));

/** An octree over a half-space, in which blocks that touch at all differ by one level at most. */
export class BlockTree {
  /** Four, round the centre. */
  readonly roots: readonly Block[];
  #leafCount: number = 4;

  constructor(reach: number, interfaces: readonly number[]) {
    const slab = new Slab([0, reach], interfaces, reach);
    this.roots = [0, 1, 2, 3].map((at) => ({ level: 0, index: [(at & 1) - 1, (at >> 1) - 1, 0], width: reach, slab }));
  }

  get leafCount(): number {
    return this.#leafCount;
  }

  /** The block of the same level that lies so many steps away, or the larger one that stands there; none outside. */
  neighbour({ level, index }: Block, steps: readonly number[]): Block | undefined {
    const i = index[0] + steps[0];
    const j = index[1] + steps[1];
    const k = index[2] + steps[2];
    const east = (i >> level) + 1;
    const north = (j >> level) + 1;
    if (east >>> 1 || north >>> 1 || k >> level) return undefined;
    let block = this.roots[east + 2 * north];
    for (let shift = level - 1; shift >= 0 && block.children; shift--)
      block = block.children[((i >> shift) & 1) + 2 * ((j >> shift) & 1) + 4 * ((k >> shift) & 1)];
    return block;
  }

  /** Cuts a block into eight, and its neighbours as far as that needs. */
  split(block: Block): readonly Block[] {
    if (block.children) return block.children;
    for (const steps of DIRECTIONS) {
      const beside = this.neighbour(block, steps);
      if (beside && beside.level < block.level) this.split(beside);
    }
    const { level, index, width, slab } = block;
    this.#leafCount += 7;
    return (block.children = Array.from({ length: 8 }, (_, at) => ({
      level: level + 1,
      index: [2 * index[0] + (at & 1), 2 * index[1] + ((at >> 1) & 1), 2 * index[2] + (at >> 2)],
      width: width / 2,
      slab: slab.halves[at >> 2],
    })));
  }

  /** The largest first. */
  leaves(): Block[] {
    const blocks = [...this.roots];
    for (const { children = [] } of blocks) blocks.push(...children);
    return blocks.filter(({ children }) => !children);
  }
}
