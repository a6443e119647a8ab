import { extent, ticks } from 'd3-array';
import type { Precision } from '../precision.ts';
import type { Chart } from './charts.ts';

export interface Tick {
  readonly at: number;
  readonly label: string;
}

/** A chart within a box whose corner is at the top left, ready for SVG. */
export interface ChartGeometry {
  readonly across: readonly Tick[];
  readonly down: readonly Tick[];
  readonly lines: readonly { readonly precision: Precision; readonly points: string }[];
}

const DECADES = 6;

function label(value: number): string {
  const size = Math.abs(value);
  return size === 0 || (size >= 1e-3 && size < 1e5)
    ? String(Number(value.toPrecision(6)))
    : Number(value.toPrecision(3)).toExponential();
}

export function layOutChart({ curves, logarithmic }: Chart, width: number, height: number): ChartGeometry {
  const [first = 0, last = 1] = extent(
    curves.flatMap(({ start, interval, values }) => [start, start + interval * (values.length - 1)]),
  );
  const [least = 0, most = 0] = extent(curves.flatMap(({ values }) => values));
  const top = logarithmic ? Math.ceil(Math.log10(most || 1)) : Math.max(most, 0) || Number(least === 0);
  const bottom = logarithmic ? top - DECADES : Math.min(least, 0);
  const xOf = (time: number): number => (width * (time - first)) / (last - first || 1);
  const yOf = (level: number): number => (height * (top - Math.max(level, bottom))) / (top - bottom);
  return {
    across: ticks(first, last, width / 90).map((time) => ({ at: xOf(time), label: label(time) })),
    down: ticks(bottom, top, 3).map((level) => ({ at: yOf(level), label: label(logarithmic ? 10 ** level : level) })),
    lines: curves.map(({ precision, start, interval, values }) => ({
      precision,
      points: values
        .map(
          (value, at) =>
            `${xOf(start + at * interval).toFixed(1)},${yOf(logarithmic ? Math.log10(value) : value).toFixed(1)}`,
        )
        .join(' '),
    })),
  };
}
