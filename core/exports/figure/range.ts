export type Range = readonly [number, number];

export function contains([low, high]: Range, value: number): boolean {
  return value >= low && value <= high;
}

export function span([low, high]: Range): number {
  return high - low;
}

/** Moves `range`, and shrinks it only if it must, to lie within `limits`. */
export function confine(range: Range, limits: Range): Range {
  const width = span(range);
  if (width >= span(limits)) return limits;
  const low = Math.min(Math.max(range[0], limits[0]), limits[1] - width);
  return [low, low + width];
}

/** The range that `values` cover. */
export function extentOf(values: Iterable<number>): Range {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

/** The part of an axis that is on view, and how far it may be moved. */
export interface AxisWindow {
  readonly range: Range;
  readonly limits: Range;
  readonly log?: boolean;
}

const DEEPEST_ZOOM = 1e-5;

/** Scales the range by `factor` about the point that lies the fraction `about` along it. */
export function zoomed(axis: AxisWindow, factor: number, about: number): Range {
  return transformed(axis, (range, limits) => {
    const width = Math.max(span(range) * factor, span(limits) * DEEPEST_ZOOM);
    const low = range[0] + about * (span(range) - width);
    return [low, low + width];
  });
}

/** Shifts the range by a fraction of its own length. */
export function panned(axis: AxisWindow, fraction: number): Range {
  return transformed(axis, (range) => [range[0] + fraction * span(range), range[1] + fraction * span(range)]);
}

function transformed({ range, limits, log }: AxisWindow, change: (range: Range, limits: Range) => Range): Range {
  if (!log) return confine(change(range, limits), limits);
  const logarithms = ([low, high]: Range): Range => [Math.log(low), Math.log(high)];
  const [low, high] = transformed({ range: logarithms(range), limits: logarithms(limits) }, change);
  return [Math.exp(low), Math.exp(high)];
}
