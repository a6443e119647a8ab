/** Wraps `make` so that it runs again only when an argument differs from the last call's. */
export function memo<Args extends unknown[], Result>(make: (...args: Args) => Result): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args: Args): Result => {
    if (!last || last.args.some((arg, index) => !Object.is(arg, args[index]))) last = { args, result: make(...args) };
    return last.result;
  };
}
