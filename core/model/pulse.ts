import type { Model, Source } from './schema.ts';
import { createSpline } from './spline.ts';

export type TimeFunction = (time: number) => number;
type Gives = 'rate' | 'amplitude';

/** A pulse with every default filled in. */
export type ResolvedPulse = Readonly<
  | { shape: 'gaussian'; sigma: number; centre: number; gives: Gives }
  | { shape: 'step'; sigma: number; centre: number; gives: 'amplitude' }
  | { shape: 'ricker'; frequency: number; centre: number; gives: Gives }
  | { shape: 'brune'; frequency: number; onset: number; gives: Gives }
  | { shape: 'samples'; interval: number; values: readonly number[]; onset: number; gives: Gives }
>;

/** What a pulse's defaults depend on. */
export type PulseContext = Pick<Model, 'frequency' | 'time'>;

/** The time from rest to a pulse's centre: in standard deviations, and in periods of a Ricker wavelet's peak. */
export const GAUSSIAN_LEAD = 5;
export const RICKER_LEAD = 1.25;

export function resolvePulse({ pulse, force }: Source, { frequency: highest, time }: PulseContext): ResolvedPulse {
  const start = time?.start ?? 0;
  if (pulse.shape === 'ricker') {
    const { frequency = highest / 2.5, centre = start + RICKER_LEAD / frequency, gives = 'amplitude' } = pulse;
    return { shape: 'ricker', frequency, centre, gives };
  }
  const usual = force ? 'amplitude' : 'rate';
  if (pulse.shape === 'brune') {
    const { frequency = highest / 10, onset = 0, gives = usual } = pulse;
    return { shape: 'brune', frequency, onset, gives };
  }
  if (pulse.shape === 'samples') {
    const { interval, values, onset = 0, gives = usual } = pulse;
    if (!interval || !values) throw new TypeError('The samples of the pulse have not been read.');
    return { shape: 'samples', interval, values, onset, gives };
  }
  const { sigma = 0.5 / highest, centre = start + GAUSSIAN_LEAD * sigma } = pulse;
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

function sampledCurves({ values, interval, onset, gives }: ResolvedPulse & { shape: 'samples' }): Curves {
  const spline = createSpline(values);
  const last = values.length - 1;
  const area = spline.integral(last);
  // A step's time may miss the first or last sample's by rounding alone.
  const slack = 1e-9;
  return {
    shape(time: number): number {
      const place = (time - onset) / interval;
      return place < -slack || (gives === 'rate' && place > last + slack) ? 0 : spline.value(place);
    },
    integral: (time) => spline.integral((time - onset) / interval) / area,
  };
}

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
    case 'samples':
      return sampledCurves(pulse);
  }
}

/** The shape as the user gave it: with peak 1, or the samples' own values. */
export function pulseShape(source: Source, model: PulseContext): TimeFunction {
  return curvesOf(resolvePulse(source, model)).shape;
}

/** The factor on the source's tensor or force at each time. */
export function sourceHistory(source: Source, model: PulseContext): TimeFunction {
  const pulse = resolvePulse(source, model);
  const { shape, integral } = curvesOf(pulse);
  return pulse.gives === 'rate' ? integral : shape;
}
