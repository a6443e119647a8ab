import type { TimedValues } from '../signal/agreement.ts';
import type { Range } from '../exports/figure/range.ts';

export type Series = TimedValues;

/** The fraction of an interval by which rounding may put a sample outside a range that it is meant to be in. */
const SLACK = 1e-6;

/** The samples that lie within `range`, and `margin` more on either side, without copying. */
export function within({ start, interval, values }: Series, range: Range, margin: number = 0): Series {
  const first = Math.max(Math.ceil((range[0] - start) / interval - SLACK) - margin, 0);
  const end = Math.max(Math.floor((range[1] - start) / interval + SLACK) + 1 + margin, first);
  return { start: start + first * interval, interval, values: values.subarray(first, end) };
}

export function rangeOf({ start, interval, values }: Series): Range {
  return [start, start + (values.length - 1) * interval];
}

/** The value of the nearest sample, or undefined beyond the ends. */
export function valueNear({ start, interval, values }: Series, time: number): number | undefined {
  const index = Math.round((time - start) / interval);
  return index >= 0 && index < values.length ? values[index] : undefined;
}

/**
 * The line to draw for `range` across `columns` pixels: of the samples in each column only the least and the greatest,
 * in their own order, so no peak is lost. Columns are fixed to the samples, which keeps the line steady in a pan.
 */
export function decimate(series: Series, range: Range, columns: number): { x: Float64Array; y: Float64Array } {
  const { start, interval, values } = series;
  const stride = Math.max(Math.floor((range[1] - range[0]) / interval / columns), 1);
  const first = Math.max(Math.floor((range[0] - start) / interval / stride) * stride, 0);
  const end = Math.min(Math.ceil((range[1] - start) / interval) + 1, values.length);
  const capacity = Math.max(2 * Math.ceil((end - first) / stride), 0);
  const [x, y] = [new Float64Array(capacity), new Float64Array(capacity)];
  let count = 0;
  const keep = (index: number): void => {
    x[count] = start + index * interval;
    y[count++] = values[index];
  };
  for (let from = first; from < end; from += stride) {
    let least = from;
    let greatest = from;
    for (let n = from + 1, to = Math.min(from + stride, end); n < to; n++) {
      if (values[n] < values[least]) least = n;
      else if (values[n] > values[greatest]) greatest = n;
    }
    keep(Math.min(least, greatest));
    if (least !== greatest) keep(Math.max(least, greatest));
  }
  return { x: x.subarray(0, count), y: y.subarray(0, count) };
}

/** Fills `cells`, which divide `range` evenly, each with its sample of the largest size. Cells past the ends get NaN. */
export function fillExtremes(cells: Float32Array, { start, interval, values }: Series, range: Range): void {
  const origin = (range[0] - start) / interval;
  const width = (range[1] - range[0]) / interval / cells.length;
  for (let cell = 0; cell < cells.length; cell++) {
    const from = Math.round(origin + cell * width);
    const to = Math.min(Math.max(Math.round(origin + (cell + 1) * width), from + 1), values.length);
    let extreme = NaN;
    let size = -1;
    for (let n = Math.max(from, 0); n < to; n++) {
      if (Math.abs(values[n]) > size) {
        extreme = values[n];
        size = Math.abs(extreme);
      }
    }
    cells[cell] = extreme;
  }
}
