import { messageOf } from '../../../core/exports/figure/format.ts';
import type { Work } from '../../../core/seismograms/work.ts';
import { inSlices, type WorkOptions } from './slices.ts';

/**
 * Holds the result of the most recently finished work. A request on the subject in hand (a pan, more samples) waits
 * its turn and replaces any other that waits, so a stream of them cannot starve the display. A request on a new
 * subject interrupts.
 */
export class LatestWork<Result> {
  result = $state.raw<Result>();
  /** The fraction done, while the result is still about an earlier subject. */
  progress = $state<number>();
  error = $state<string>();
  busy = $state(false);
  /** Whether the result is about the subject last asked for. */
  current = $state(false);

  readonly #options: WorkOptions;
  #subject: string | undefined;
  #finishedSubject: string | undefined;
  #running: AbortController | undefined;
  #waiting: Work<Result> | undefined;

  constructor(options: Pick<WorkOptions, 'onspent' | 'held'>) {
    this.#options = options;
  }

  request(subject: string, work: Work<Result>): void {
    if (subject !== this.#subject) this.#running?.abort();
    this.#subject = subject;
    this.current = subject === this.#finishedSubject;
    this.#waiting = work;
    if (!this.#running || this.#running.signal.aborted) void this.#drain();
  }

  clear(): void {
    this.#running?.abort();
    this.#subject = this.#finishedSubject = this.#waiting = this.result = this.progress = this.error = undefined;
    this.busy = this.current = false;
  }

  async #drain(): Promise<void> {
    const { signal } = (this.#running = new AbortController());
    const onprogress = (fraction: number): void => {
      if (this.#subject !== this.#finishedSubject) this.progress = fraction;
    };
    this.busy = true;
    // Leaves the effect that asked, so that it does not come to depend on whatever the work reads.
    await Promise.resolve();
    while (this.#waiting && !signal.aborted) {
      const work = this.#waiting;
      this.#waiting = undefined;
      let result: Result | undefined;
      let failure: string | undefined;
      try {
        result = await inSlices(work, { ...this.#options, signal, onprogress });
      } catch (error) {
        failure = messageOf(error);
      }
      this.#finish(signal, result, failure);
    }
    if (signal.aborted) return;
    this.#running = undefined;
    this.busy = false;
  }

  #finish(signal: AbortSignal, result: Result | undefined, error: string | undefined): void {
    if (signal.aborted) return;
    this.result = result;
    this.error = error;
    this.progress = undefined;
    this.#finishedSubject = this.#subject;
    this.current = true;
  }
}
