import type { Series } from './series.ts';

/** Keeps computed traces up to a number of bytes, and forgets the least recently used first. */
export class SeriesCache {
  readonly #entries = new Map<string, Series>();
  readonly #budget: number;
  #bytes = 0;

  constructor(budgetBytes: number) {
    this.#budget = budgetBytes;
  }

  get(key: string, compute: () => Series): Series {
    const known = this.#entries.get(key);
    const series = known ?? compute();
    // A Map iterates in the order of insertion, so inserting anew marks an entry as the most recent.
    this.#entries.delete(key);
    this.#entries.set(key, series);
    if (known) return series;
    this.#bytes += series.values.byteLength;
    for (const [oldKey, old] of this.#entries) {
      if (this.#bytes <= this.#budget) break;
      this.#entries.delete(oldKey);
      this.#bytes -= old.values.byteLength;
    }
    return series;
  }
}
