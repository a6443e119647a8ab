import { max, min, range } from 'd3-array';
import type { Axis, Curve, Figure, Mark, Panel, Pen } from '../../../core/exports/figure/figure.ts';
import { capitalised, figures, stationCode } from '../../../core/exports/figure/format.ts';
import type { Range } from '../../../core/exports/figure/range.ts';
import { amplitudeTicks, linearTicks } from '../../../core/exports/figure/ticks.ts';
import { largestMagnitude } from '../../../core/model/largest-magnitude.ts';
import type { Quantity } from '../../../core/model/schema.ts';
import { COMPONENTS, QUANTITY_UNITS, quantityName } from '../../../core/model/traces.ts';
import { countOf } from '../../../core/model/wording.ts';
import type { Peak, PeakChannel, PeakSpread } from '../../../core/sweep/peaks.ts';
import type { StationTraces } from '../../../main/store/sweep-results.ts';
import { decimate, rangeOf, type Series, valueNear } from '../../../core/seismograms/series.ts';

const CHOSEN: Pen = { ink: 'series-2', width: 1.8 };
const MEDIAN: Pen = { ink: 'series-1', width: 2 };
const BAND: Pen = { ink: 'series-1', width: 7, opacity: 0.3 };
const EXTREMES: Pen = { ink: 'text-muted', width: 1 };
const COLUMNS = 900;
/** Shared among the runs, when they are many. */
const ALL_COLUMNS = 120_000;
/** The ratio of the largest peak to the least beyond which the axis is logarithmic. */
const LOG_FROM = 50;
/** A component that is zero by symmetry must not stretch the axis down to its rounding. */
const LEAST_SHARE = 1e-6;

/** The run that stands out from the others. */
export interface Chosen<Value> {
  readonly label: string;
  readonly value: Value;
}

const labelOf = (quantity: Quantity): string => `${quantityName(quantity)} (${QUANTITY_UNITS[quantity]})`;
export const codeOf = ({ network, station }: PeakChannel): string => stationCode({ network, name: station });

function seriesOf({ start, interval, components }: StationTraces, component: number): Series {
  return { start, interval, values: components[component] };
}

/** Every run's traces at one station, on one scale. */
export function overlayFigure(
  station: string,
  quantity: Quantity,
  all: readonly StationTraces[],
  chosen?: Chosen<StationTraces>,
): Figure {
  const spans = all.map((traces) => rangeOf(seriesOf(traces, 0)));
  const times: Range = [min(spans, ([from]) => from) ?? 0, max(spans, ([, to]) => to) ?? 1];
  const others: Pen = { ink: 'series-1', width: 1, opacity: Math.max(0.12, Math.min(0.7, 1.6 / all.length ** 0.5)) };
  const columns = Math.min(COLUMNS, ALL_COLUMNS / all.length);
  const curves = COMPONENTS[quantity].map((_, component): Curve[] => [
    ...all.map((traces) => ({ ...decimate(seriesOf(traces, component), times, columns), pen: others })),
    ...(chosen ? [{ ...decimate(seriesOf(chosen.value, component), times, COLUMNS), pen: CHOSEN }] : []),
  ]);
  const half = 1.12 * (max(curves.flat(), ({ y }) => largestMagnitude(y)) || 1);
  const label = capitalised(labelOf(quantity));
  return {
    title: station,
    caption: `${countOf(all.length, 'run')}, unfiltered`,
    legend: [{ label: 'Each run', pen: others }, ...(chosen ? [{ label: chosen.label, pen: CHOSEN }] : [])],
    x: { label: 'Time (s)', unit: 's', range: times, limits: times },
    panels: COMPONENTS[quantity].map((name, component) => ({
      y: { label, range: [-half, half], ticks: amplitudeTicks },
      curves: curves[component],
      title: capitalised(name),
    })),
    sharedLabel: label,
    readout(time: number): string {
      const values = COMPONENTS[quantity].flatMap((name, component) => {
        const value = chosen && valueNear(seriesOf(chosen.value, component), time);
        return value === undefined ? [] : [`${name} ${figures(value)} ${QUANTITY_UNITS[quantity]}`];
      });
      return [`${figures(time, 4)} s`, ...values].join('   ');
    },
  };
}

function spreadPanel(spreads: readonly PeakSpread[], codes: readonly string[], y: Axis, own: Peak[]): Panel {
  const places = new Map(codes.map((code, index) => [code, index]));
  const xOf = (channel: PeakChannel): number => places.get(codeOf(channel)) ?? NaN;
  const shown = (value: number): number => Math.max(value, y.range[0]);
  const width = Math.min(BAND.width ?? 1, Math.max(1, 400 / codes.length));
  const bar = (spread: PeakSpread, ends: number[], pen: Pen): Curve => ({
    x: ends.map(() => xOf(spread)),
    y: ends.map(shown),
    pen,
  });
  const dot = (channel: PeakChannel, value: number, { ink }: Pen, size: number): Mark => ({
    ...{ x: xOf(channel), y: shown(value) },
    ...{ shape: 'dot', ink, size },
  });
  return {
    y,
    title: capitalised(spreads[0].direction),
    curves: [],
    outlines: spreads.flatMap((spread) => [
      bar(spread, [spread.least, spread.most], EXTREMES),
      bar(spread, [spread.low, spread.high], { ...BAND, width }),
    ]),
    marks: [
      ...spreads.map((spread) => dot(spread, spread.median, MEDIAN, 1.1)),
      ...own.map((peak) => dot(peak, peak.value, CHOSEN, 0.8)),
    ],
  };
}

/** The median and spread of one quantity's peaks, station by station. */
export function spreadFigure(spreads: readonly PeakSpread[], chosen?: Chosen<readonly Peak[]>): Figure {
  const [{ quantity }, codes] = [spreads[0], [...new Set(spreads.map(codeOf))]];
  const top = max(spreads, ({ most }) => most) || 1;
  const bottom = min(spreads, ({ least }) => (least > LEAST_SHARE * top ? least : undefined)) ?? top;
  const log = top > LOG_FROM * bottom;
  const y: Axis = { label: `Peak ${labelOf(quantity)}`, log, range: log ? [bottom / 2, 2 * top] : [0, 1.3 * top] };
  const across: Range = [-0.6, codes.length - 0.4];
  const directions = Map.groupBy(spreads, ({ direction }) => direction);
  return {
    title: `Peak ${quantityName(quantity)}`,
    caption: `Over ${countOf(max(spreads, ({ runs }) => runs) ?? 0, 'run')}`,
    legend: [
      { label: 'Median', pen: MEDIAN },
      { label: '16–84 %', pen: BAND },
      { label: 'All', pen: EXTREMES },
      ...(chosen ? [{ label: chosen.label, pen: CHOSEN }] : []),
    ],
    x: {
      ...{ label: 'Station', unit: '', range: across, limits: across },
      ticks: (shown, most) =>
        (codes.length <= most ? range(codes.length) : linearTicks(shown, most, 1).map(({ value }) => value)).map(
          (value) => ({ value, label: codes[value] ?? '' }),
        ),
    },
    panels: Array.from(directions, ([direction, own]) => {
      const peaks = chosen?.value.filter((peak) => peak.quantity === quantity && peak.direction === direction);
      return spreadPanel(own, codes, y, peaks ?? []);
    }),
    sharedLabel: y.label,
    readout(x: number): string {
      const code = codes[Math.min(Math.max(Math.round(x), 0), codes.length - 1)];
      const words = spreads
        .filter((spread) => codeOf(spread) === code)
        .map(
          ({ direction, median, low, high }) => `${direction} ${figures(median)} (${figures(low)} to ${figures(high)})`,
        );
      return `${[code, ...words].join('   ')} ${QUANTITY_UNITS[quantity]}`;
    },
  };
}
