import { sum } from 'd3-array';
import { errorData } from '../model/error-data.ts';
import { type CheckpointHeader, type RunIdentity, saveState } from './checkpoint.ts';
import type { RunOptions } from './run-types.ts';
import type { StateRegion } from './state.ts';
import { Stopwatch } from './stopwatch.ts';

const LEAST_SECONDS = 60;
/** A run steps this many times as long as its last checkpoint took. */
const STEPPING_SHARE = 40;
/** Until one has been timed, the disk is taken to be this slow. */
const BYTES_PER_SECOND = 1e8;

type Position = Omit<CheckpointHeader, keyof RunIdentity>;

/** Decides when a run's checkpoints are due, and writes them. */
export class Checkpointer {
  /** Spent on them so far. */
  seconds: number = 0;
  readonly #options: RunOptions;
  readonly #identity: () => Promise<RunIdentity>;
  readonly #regions: readonly StateRegion[];
  #lastStep: number;
  #due: number;

  constructor(options: RunOptions, identity: () => Promise<RunIdentity>, regions: readonly StateRegion[]) {
    const { step = 0, loopSeconds = 0 } = options.resume?.header ?? {};
    this.#options = options;
    this.#identity = identity;
    this.#regions = regions;
    this.#lastStep = step;
    this.#due = loopSeconds + this.#intervalAfter(sum(regions, ({ bytes }) => bytes) / BYTES_PER_SECOND);
  }

  isDue(loopSeconds: number): boolean {
    return Boolean(this.#options.checkpoints) && loopSeconds >= this.#due;
  }

  /** Nothing may step meanwhile. */
  async save(position: Position): Promise<void> {
    const { checkpoints } = this.#options;
    if (!checkpoints || position.step === this.#lastStep) return;
    const stopwatch = new Stopwatch();
    try {
      await saveState(checkpoints, { ...(await this.#identity()), ...position }, this.#regions);
      this.#lastStep = position.step;
    } catch (error) {
      this.#options.onTrouble?.(`No checkpoint could be made at step ${position.step}. ${errorData(error).message}`);
    }
    const cost = stopwatch.seconds;
    this.seconds += cost;
    this.#due = position.loopSeconds + cost + this.#intervalAfter(cost);
  }

  #intervalAfter(cost: number): number {
    return this.#options.checkpointEvery ?? Math.max(LEAST_SECONDS, STEPPING_SHARE * cost);
  }
}
