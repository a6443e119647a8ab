/** Long work as a generator, which yields the fraction done wherever it can be interrupted. */
export type Work<Result> = Generator<number, Result, void>;

/** Applies `make` to each item, with a chance to be interrupted after each. */
export function* mapEach<Item, Result>(
  items: readonly Item[],
  make: (item: Item, index: number) => Result,
): Work<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    results.push(make(item, results.length));
    yield results.length / items.length;
  }
  return results;
}

export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
