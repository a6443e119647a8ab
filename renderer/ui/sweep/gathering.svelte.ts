import { untrack } from 'svelte';

/** Many small answers are shown together. */
const REDRAW_MS = 300;

/** One answer from each of some runs, fetched one run after another. A run that is done never changes, so none is asked twice. */
export class Gathering<Answer> {
  /** By the run's id. */
  answers = $state.raw<ReadonlyMap<number, Answer>>();
  isBusy = $state(false);
  readonly #ask: (id: number) => Promise<Answer>;
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- `answers` is what is watched
  readonly #known = new Map<number, Answer>();
  #wanted: readonly number[] = [];

  constructor(ask: (id: number) => Promise<Answer>) {
    this.#ask = ask;
  }

  /** For an effect: fetches what is lacking, and gives the way to stop. */
  want(ids: readonly number[]): () => void {
    this.#wanted = ids;
    untrack(() => this.isBusy || void this.#fetch());
    return () => (this.#wanted = []);
  }

  async #fetch(): Promise<void> {
    const next = (): number | undefined => this.#wanted.find((id) => !this.#known.has(id));
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- a copy that is never changed
    const show = (): void => void (this.answers = new Map(this.#known));
    let shown = performance.now();
    this.isBusy = true;
    try {
      for (let id = next(); id !== undefined; id = next()) {
        this.#known.set(id, await this.#ask(id));
        if (performance.now() - shown < REDRAW_MS) continue;
        show();
        shown = performance.now();
      }
    } finally {
      this.isBusy = false;
      if (this.answers?.size !== this.#known.size) show();
    }
  }
}
