import { messageOf } from '../../../core/exports/figure/format.ts';
import type { ShownRun } from '../../../core/seismograms/shown-run.ts';

/** Loads the run to overlay. An answer that comes after the user has chosen something else is dropped. */
export class OverlayLoader {
  run = $state.raw<ShownRun>();
  loading = $state(false);
  error = $state<string>();
  #requests = 0;

  async load(id: number | undefined, loadrun: (id: number) => Promise<ShownRun>): Promise<void> {
    const request = ++this.#requests;
    this.run = this.error = undefined;
    this.loading = id !== undefined;
    if (id === undefined) return;
    try {
      const run = await loadrun(id);
      if (request === this.#requests) this.run = run;
    } catch (error) {
      if (request === this.#requests) this.error = `The overlay could not be loaded: ${messageOf(error)}`;
    }
    if (request === this.#requests) this.loading = false;
  }
}
