import type { Block } from './blocks.ts';

/** Adds a block's forces, or steps its points, after some earlier tasks. */
export interface Task {
  readonly block: number;
  readonly stepsPoints: boolean;
  readonly waits: readonly number[];
}

/** Blocks are put in order so many at a time: few enough to stay in the cache, and enough for many threads. */
const WINDOW = 256;
/** Points are stepped this many tasks after their last force, by when it is likely to be done. */
const LAG = 16;

/** Within each window, blocks that share no point come together, so that threads seldom wait for each other. */
function orderOf(blocks: readonly Block[]): number[] {
  const colours = new Int32Array(blocks.length).fill(-1);
  blocks.forEach(({ neighbours }, block) => {
    const taken = new Set(neighbours.map((other) => colours[other]));
    do colours[block]++;
    while (taken.has(colours[block]));
  });
  return [...blocks.keys()].sort(
    (a, b) =>
      Number(blocks[b].atSeam) - Number(blocks[a].atSeam) ||
      Math.floor(a / WINDOW) - Math.floor(b / WINDOW) ||
      colours[a] - colours[b] ||
      a - b,
  );
}

/**
 * The tasks of one step. Each waits for every earlier one that touches a point of its own, which fixes the order of all
 * sums. The blocks at a seam add their forces before all else, and step their points after it.
 */
export function scheduleOf(blocks: readonly Block[]): Task[] {
  const order = orderOf(blocks);
  const turnOf = new Int32Array(blocks.length);
  order.forEach((block, turn) => (turnOf[block] = turn));
  // A point belongs to the first block that meets it, so only later blocks can share it.
  const touching = blocks.map(({ neighbours }, block) => [block, ...neighbours.filter((other) => other > block)]);
  const ready = Map.groupBy(blocks.keys(), (block) =>
    blocks[block].atSeam
      ? blocks.length
      : Math.min(Math.max(...touching[block].map((other) => turnOf[other])) + LAG, blocks.length - 1),
  );
  const [tasks, forceTasks] = [[] as Task[], new Int32Array(blocks.length)];
  function stepReady(turn: number): void {
    const stepping = (ready.get(turn) ?? []).map((done) => ({
      block: done,
      stepsPoints: true,
      waits: touching[done].map((other) => forceTasks[other]),
    }));
    tasks.push(...stepping.sort((a, b) => Math.max(...a.waits) - Math.max(...b.waits)));
  }
  order.forEach((block, turn) => {
    const waits = blocks[block].neighbours.filter((other) => turnOf[other] < turn).map((other) => forceTasks[other]);
    forceTasks[block] = tasks.push({ block, stepsPoints: false, waits }) - 1;
    stepReady(turn);
  });
  stepReady(blocks.length);
  return tasks;
}
