import { least } from 'd3-array';
import { tooMany } from '../../model/rules/common.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Model } from '../../model/schema.ts';
import { refuse } from '../../model/validate.ts';
import { type Block, BlockTree } from './block-tree.ts';
import { clusterOf, cuts, type Focus } from './foci.ts';
import type { SolidGround } from './ground.ts';

const FINENESS: Readonly<Record<Model['accuracy'], number>> = { draft: 0.7, standard: 1, fine: 1.5 };
/** A block is cut if a focus that wants smaller ones is nearer than this many of its widths. */
const NEARNESS = 0.75;
/** Uneven ground gets about so many elements along a side of the domain, which grow by a quarter of their depth. */
const COLUMNS = 32;
const DEEPENING = 0.25;
/** The walls are this many times as far as the domain's farthest corner. A force's field falls only as 1/r. */
const WALL_DISTANCE = 200;
/** A block's index must fit 31 bits. */
const MOST_LEVELS = 28;

/** What the sizes of a standard mesh are divided by. */
export function finenessOf(model: Model): number {
  return FINENESS[model.accuracy] * (model.static?.refinement ?? 1);
}

/** The side of a square with the domain's area. */
export function mapSide({ domain: { x, y } }: Model): number {
  return Math.sqrt((x[1] - x[0]) * (y[1] - y[0]));
}

/** Blocks that are small at the foci and over uneven ground, and double in size outwards. Its centre is the finest focus. */
export function growTree(
  model: Model,
  ground: SolidGround,
  foci: readonly Focus[],
): { tree: BlockTree; centre: [number, number] } {
  const { x, y, depth } = model.domain;
  const fineness = finenessOf(model);
  const finest = least(foci, ({ width }) => width) as Focus;
  const [east, north] = finest.position;
  const corner = Math.hypot(Math.max(east - x[0], x[1] - east), Math.max(north - y[0], y[1] - north), depth);
  const levels = Math.ceil(Math.log2((WALL_DISTANCE * corner) / finest.width));
  const tree = new BlockTree(finest.width * 2 ** levels, ground.strata.depths);
  const nominal = foci.map(({ position: [x, y, z], width }): Focus => {
    return { position: [x - east, y - north, ground.strata.depthOf(ground.topsAt(x, y), z)], width };
  });

  const cluster = clusterOf(nominal);

  function isUneven({ index: [i, j], width, slab }: Block): boolean {
    const isOutside = (at: number, [low, high]: readonly number[]): boolean => at >= high || at + width <= low;
    if (ground.isPlain || isOutside(east + i * width, x) || isOutside(north + j * width, y)) return false;
    return fineness * width > Math.SQRT2 * (mapSide(model) / COLUMNS + DEEPENING * slab.top);
  }

  function grow(block: Block): void {
    if (block.level === MOST_LEVELS) return;
    if (!isUneven(block) && !cuts(cluster, block, NEARNESS * fineness * block.width)) return;
    if (tree.leafCount > LIMITS.staticElements) {
      const remedy = 'Lower static.refinement or accuracy.';
      refuse(tooMany(['static', 'refinement'], tree.leafCount, LIMITS.staticElements, 'elements or more', remedy));
    }
    for (const child of tree.split(block)) grow(child);
  }

  for (const root of tree.roots) grow(root);
  return { tree, centre: [east, north] };
}
