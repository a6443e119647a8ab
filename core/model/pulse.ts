import type { Model, Pulse, Source } from './schema.ts';
import { createSpline } from './spline.ts';

export type TimeFunction = (time: number) => number;
type Gives = 'rate' | 'amplitude';

/** A pulse with every default filled in. */
export type ResolvedPulse = Readonly<
  | { shape: 'gaussian'; sigma: number; centre: number; gives: Gives }
  | { shape: 'step'; sigma: number; centre: number; gives: 'amplitude' }
  | { shape: 'ricker'; frequency: number; centre: number; gives: Gives }
  | { shape: 'brune'; frequency: number; onset: number; gives: Gives }
  | { shape: 'cosine' | 'triangle' | 'boxcar'; duration: number; onset: number; gives: Gives }
  | { shape: 'samples'; interval: number; values: readonly number[]; onset: number; gives: Gives; held: boolean }
>;

/** What a pulse's defaults depend on. */
export type PulseContext = Pick<Model, 'frequency' | 'time'>;

/** The time from rest to a pulse's centre: in standard deviations, and in periods of a Ricker wavelet's peak. */
export const GAUSSIAN_LEAD = 6;
export const RICKER_LEAD = 1.5;

/** The rise time of a shape without an end is that of 95 % of its area: in standard deviations, and in radians. */
const GAUSSIAN_RISE = 3.92;
const BRUNE_RISE = 4.744;

/** The source's own pulse, or the usual one for its kind. */
export function pulseOf({ pulse, pressure, planeWave }: Source): Pulse {
  return pulse ?? { shape: pressure !== undefined || planeWave ? 'ricker' : 'gaussian' };
}

/** What a shape other than a step or a Ricker wavelet stands for, unless it says otherwise. */
export function usualGives({ force, pressure, planeWave }: Source): Gives {
  return force || planeWave || pressure !== undefined ? 'amplitude' : 'rate';
}

export function resolvePulse(
  source: Source,
  { frequency: highest, time }: PulseContext,
  riseTime: number | undefined = source.fault?.riseTime,
): ResolvedPulse {
  const pulse = pulseOf(source);
  const start = time?.start ?? 0;
  if (pulse.shape === 'ricker') {
    const { frequency = highest / 2.5, centre = start + RICKER_LEAD / frequency, gives = 'amplitude' } = pulse;
    return { shape: 'ricker', frequency, centre, gives };
  }
  const usual = usualGives(source);
  if (pulse.shape === 'brune') {
    const {
      frequency = riseTime ? BRUNE_RISE / (2 * Math.PI * riseTime) : highest / 10,
      onset = 0,
      gives = usual,
    } = pulse;
    return { shape: 'brune', frequency, onset, gives };
  }
  if (pulse.shape === 'samples') {
    const { interval, values, onset = 0, gives = usual } = pulse;
    if (!interval || !values) throw new TypeError('The samples of the pulse have not been read.');
    // A force, a moment or an offset stays as the samples leave it; a recording of shaking or of sound just ends.
    const ends = source.pressure !== undefined || (source.planeWave && source.planeWave.quantity !== 'displacement');
    return { shape: 'samples', interval, values, onset, gives, held: gives === 'amplitude' && !ends };
  }
  if (pulse.shape === 'cosine' || pulse.shape === 'triangle' || pulse.shape === 'boxcar') {
    const { shape, duration = riseTime ?? 2.5 / highest, onset = 0, gives = usual } = pulse;
    return { shape, duration, onset, gives };
  }
  const { sigma = riseTime ? riseTime / GAUSSIAN_RISE : 0.5 / highest, centre = start + GAUSSIAN_LEAD * sigma } = pulse;
  return pulse.shape === 'step'
    ? { shape: 'step', sigma, centre, gives: 'amplitude' }
    : { shape: 'gaussian', sigma, centre, gives: pulse.gives ?? usual };
}

/** The standard normal distribution function, from a series whose terms share one sign, so none cancel. */
function normalDistribution(x: number): number {
  if (Math.abs(x) > 8.3) return x > 0 ? 1 : 0;
  let sum = x;
  for (let odd = 3, term = x; Math.abs(term) > 1e-17 * Math.abs(sum); odd += 2) {
    term *= (x * x) / odd;
    sum += term;
  }
  return 0.5 + (sum * Math.exp((-x * x) / 2)) / Math.sqrt(2 * Math.PI);
}

/** A shape, and its integral scaled to end at 1 where it has an area. */
interface Curves {
  readonly shape: TimeFunction;
  readonly integral: TimeFunction;
}

function sampledCurves({ values, interval, onset, held }: ResolvedPulse & { shape: 'samples' }): Curves {
  const spline = createSpline(values);
  const last = values.length - 1;
  const area = spline.integral(last);
  // A step's time may miss the first or last sample's by rounding alone.
  const slack = 1e-9;
  return {
    shape(time: number): number {
      const place = (time - onset) / interval;
      return place < -slack || (!held && place > last + slack) ? 0 : spline.value(place);
    },
    integral: (time) => spline.integral((time - onset) / interval) / area,
  };
}

/** Shapes that begin and end, as functions of the share of their duration that has passed. */
const FINITE_CURVES: Readonly<Record<'cosine' | 'triangle' | 'boxcar', Curves>> = {
  cosine: { shape: (x) => Math.sin(Math.PI * x) ** 2, integral: (x) => x - Math.sin(2 * Math.PI * x) / (2 * Math.PI) },
  triangle: { shape: (x) => 1 - Math.abs(2 * x - 1), integral: (x) => (x < 0.5 ? 2 * x * x : 1 - 2 * (1 - x) ** 2) },
  boxcar: { shape: () => 1, integral: (x) => x },
};

function curvesOf(pulse: ResolvedPulse): Curves {
  switch (pulse.shape) {
    case 'gaussian':
    case 'step': {
      const scaled: TimeFunction = (time) => (time - pulse.centre) / pulse.sigma;
      const integral: TimeFunction = (time) => normalDistribution(scaled(time));
      return { shape: pulse.shape === 'step' ? integral : (time) => Math.exp(-(scaled(time) ** 2) / 2), integral };
    }
    case 'ricker': {
      const exponent: TimeFunction = (time) => (Math.PI * pulse.frequency * (time - pulse.centre)) ** 2;
      return {
        shape: (time) => (1 - 2 * exponent(time)) * Math.exp(-exponent(time)),
        integral: (time) => (time - pulse.centre) * Math.exp(-exponent(time)),
      };
    }
    case 'brune': {
      const scaled: TimeFunction = (time) => 2 * Math.PI * pulse.frequency * Math.max(time - pulse.onset, 0);
      return {
        shape: (time) => scaled(time) * Math.exp(1 - scaled(time)),
        integral: (time) => 1 - (1 + scaled(time)) * Math.exp(-scaled(time)),
      };
    }
    case 'cosine':
    case 'triangle':
    case 'boxcar': {
      const { shape, integral } = FINITE_CURVES[pulse.shape];
      const scaled: TimeFunction = (time) => (time - pulse.onset) / pulse.duration;
      return {
        shape: (time) => (scaled(time) >= 0 && scaled(time) < 1 ? shape(scaled(time)) : 0),
        integral: (time) => integral(Math.min(Math.max(scaled(time), 0), 1)),
      };
    }
    case 'samples':
      return sampledCurves(pulse);
  }
}

/** The shape as the user gave it: with peak 1, or the samples' own values. */
export function pulseShape(source: Source, model: PulseContext): TimeFunction {
  return curvesOf(resolvePulse(source, model)).shape;
}

export function pulseHistory(pulse: ResolvedPulse): TimeFunction {
  const { shape, integral } = curvesOf(pulse);
  return pulse.gives === 'rate' ? integral : shape;
}

/** The factor on the source's strength at each time. */
export function sourceHistory(source: Source, model: PulseContext): TimeFunction {
  return pulseHistory(resolvePulse(source, model));
}

/** The times before and after which a pulse's history is constant, to a part in 10¹⁰. */
export function activeSpan(pulse: ResolvedPulse): [number, number] {
  if ('centre' in pulse) {
    const half = pulse.shape === 'ricker' ? 1.7 / pulse.frequency : 7 * pulse.sigma;
    return [pulse.centre - half, pulse.centre + half];
  }
  if (pulse.shape === 'samples') return [pulse.onset, pulse.onset + pulse.interval * (pulse.values.length - 1)];
  return [pulse.onset, pulse.onset + (pulse.shape === 'brune' ? 4.5 / pulse.frequency : pulse.duration)];
}
