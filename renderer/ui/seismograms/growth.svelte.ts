import type { ShownRun } from '../../../core/seismograms/shown-run.ts';

/** The share of the time that redrawing a growing run may take: the solver may be on the same processor. */
const LIVE_SHARE = 0.05;
const SHORTEST_REST = 200;
const LONGEST_REST = 4000;

/** Passes on a run's new samples no faster than drawing them can be afforded. Times are in milliseconds. */
export class Growth {
  #passed = $state.raw<ShownRun>();
  #passedAt = 0;
  #spent = 0;

  /** Counts the cost of processing or drawing. */
  readonly spend = (milliseconds: number): void => {
    this.#spent += milliseconds;
  };

  /** The run to draw, given the newest. Another run, the first samples and the last are never held back. */
  shown(newest: ShownRun): ShownRun {
    const passed = this.#passed;
    const growing = newest.samplesReady < newest.traces.sampleCount;
    return growing && passed?.id === newest.id && passed.samplesReady > 1 ? passed : newest;
  }

  /** Arranges to pass on the newest run when its turn comes. Returns the way to call that off. */
  offer(newest: ShownRun): () => void {
    const rest = Math.min(Math.max(this.#spent / LIVE_SHARE, SHORTEST_REST), LONGEST_REST);
    const timer = setTimeout(
      () => {
        this.#passed = newest;
        this.#passedAt = performance.now();
        this.#spent = 0;
      },
      this.#passedAt + rest - performance.now(),
    );
    return (): void => {
      clearTimeout(timer);
    };
  }
}
