import { quantile } from 'd3-array';
import { largestMagnitude } from '../../model/largest-magnitude.ts';
import { COMPONENTS } from '../../model/traces.ts';
import type { HarmonicLine, HarmonicResult } from '../../response/results.ts';
import type { Axis, Figure, Ink, Mark, Panel } from '../figure/figure.ts';
import { capitalised, figures, stationCode } from '../figure/format.ts';
import type { Range } from '../figure/range.ts';
import { captionOf } from './caption.ts';
import { polarAt } from './complex.ts';
import { sampleAt } from './grid.ts';
import { mapFigure, type MapView } from './map-figure.ts';
import { inUnit, unitFor } from './units.ts';

const DIRECTIONS = COMPONENTS.displacement;
const INKS: readonly Ink[] = ['series-1', 'series-2', 'series-3'];
/** A ratio has spikes where its divisor has nodes, and they must not take all the colours. */
const COLOURED_SHARE = 0.995;
/** A component that is zero by symmetry has a phase, but it is that of rounding. */
const LEAST_WITH_PHASE = 1e-4;

export function amplificationFigure(result: HarmonicResult, view: MapView, line: HarmonicLine): Figure {
  const values = line.amplification;
  return mapFigure(result, view, {
    title: `Amplification at ${figures(line.frequency, 6)} Hz`,
    caption: `Over level bedrock of vs ${figures(result.bedrock.vs, 4)} m/s`,
    values,
    shown: (ratios) => ratios,
    full: Math.max(quantile(values.filter(Number.isFinite), COLOURED_SHARE) ?? 0, 2),
    scheme: 'size',
    label: 'Amplification',
    readAt: (x, y) => `amplification ${figures(sampleAt(result.grid, values, x, y))}`,
  });
}

const PHASE_AXIS: Axis = {
  label: 'Phase (°)',
  range: [-200, 200],
  ticks: () => [-180, -90, 0, 90, 180].map((value) => ({ value, label: figures(value) })),
};

/** Amplitude, phase and amplification against frequency. */
export function stationFigure(result: HarmonicResult, station: number): Figure {
  const lines = result.lines.toSorted((a, b) => a.frequency - b.frequency);
  const x = lines.map(({ frequency }) => frequency);
  const polars = DIRECTIONS.map((_, component) => lines.map((line) => polarAt(line.stations, station, component)));
  const largest = largestMagnitude(polars.flat().map(([amplitude]) => amplitude));
  const unit = unitFor(largest);
  const amplitudes = polars.map((own) => own.map(([amplitude]) => amplitude / unit.metres));
  const phases = polars.map((own) => own.map(([size, phase]) => (size > LEAST_WITH_PHASE * largest ? phase : NaN)));
  const ratios = lines.map(({ stationAmplification }) => stationAmplification[station]);
  const upTo = (top: number): Range => [0, 1.12 * top || 1];
  const panel = (y: Axis, series: readonly number[][], inks: readonly Ink[], isJoined: boolean = true): Panel => ({
    y,
    curves: series.flatMap((values, n) =>
      isJoined && values.every(Number.isFinite) ? [{ x, y: values, pen: { ink: inks[n], width: 1.5 } }] : [],
    ),
    marks: series.flatMap((values, n) =>
      values.flatMap((value, at): Mark[] =>
        Number.isFinite(value) ? [{ x: x[at], y: value, shape: 'dot', ink: inks[n] }] : [],
      ),
    ),
  });
  const range: Range = [0, 1.04 * x[x.length - 1]];
  return {
    title: stationCode(result.stations[station]),
    caption: captionOf(result, 'The ground moves as amplitude × cos(ωt + phase)'),
    legend: DIRECTIONS.map((name, n) => ({ label: capitalised(name), pen: { ink: INKS[n] } })),
    x: { label: 'Frequency (Hz)', unit: 'Hz', range, limits: range },
    panels: [
      panel({ label: `Amplitude (${unit.name})`, range: upTo(largest / unit.metres) }, amplitudes, INKS),
      // Between two frequencies a phase may have made any number of turns.
      panel(PHASE_AXIS, phases, INKS, false),
      panel(
        { label: 'Amplification', range: upTo(Math.max(1, ...ratios.filter(Number.isFinite))) },
        [ratios],
        ['text'],
      ),
    ],
    readout: (at) => {
      const n = x.reduce(
        (best, frequency, index) => (Math.abs(frequency - at) < Math.abs(x[best] - at) ? index : best),
        0,
      );
      const parts = polars.map((own, axis) => `${DIRECTIONS[axis]} ${inUnit(own[n][0])} at ${figures(own[n][1])}°`);
      return [`${figures(x[n], 6)} Hz`, ...parts, `amplification ${figures(ratios[n])}`].join('   ');
    },
  };
}
