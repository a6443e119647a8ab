import type { Pulse } from '../../model/schema.ts';
import type { ParFile } from './par-file.ts';
import type { DeckSource, Shape } from './source-blocks.ts';
import { numberOf, positiveOf, refuse, type ReadFile } from './text.ts';
import { readTimeFunction } from './time-function-file.ts';

/** A source's history is its pulse times `peak`, which goes into its strength. */
export interface ScaledPulse {
  readonly pulse: Pulse;
  readonly peak?: number;
}

/** A half duration over the width of the Gaussian that best mimics a triangle of that half duration. */
export const TRIANGLE_TO_GAUSSIAN = 1.628;
/** The least time, in seconds, over which the sine's taper is laid out. */
const SINE_TAPER = 200;
/** The phase, in radians, over which the smooth Brune pulse leaves rest. */
const BRUNE_SMOOTHING = 2.31;
const MAX_SAMPLES = 20_000_000;

function taperedSine(period: number, t: number): number {
  const cycles = Math.ceil(SINE_TAPER * (1 / period));
  const phase = (2 * Math.PI * t) / period;
  return Math.sin(phase) * (t < cycles * period ? Math.sin(phase / (4 * cycles)) ** 2 : 1);
}

function smoothBrune(period: number, t: number): number {
  const omega = (2 * Math.PI) / period;
  const phase = Math.max(omega * t, 0);
  const s = phase / BRUNE_SMOOTHING;
  const onset = s < 1 ? (phase * (1 - s) ** 3 + s * (9 - 12 * s + 5 * s * s)) / 2 : 1;
  return omega * phase * Math.exp(-phase) * onset;
}

function halfDurationOf({ halfDuration, shape, strength }: DeckSource, par: ParFile): number {
  const hasFloor = strength.tensor || ['gaussian', 'step', 'narrow-gaussian'].includes(shape);
  const given = hasFloor ? Math.max(numberOf(halfDuration), 5 * par.dt) : positiveOf(halfDuration);
  return Math.hypot(given, par.movieHalfDuration);
}

/** A source with what decides its pulse. */
interface Timed {
  readonly source: DeckSource;
  readonly inFluid: boolean;
  readonly shape: Shape;
  readonly h: number;
  readonly delay: number;
}

/** How long before time zero the run must start for this source. */
function leadOf({ source, inFluid, shape, h, delay }: Timed): number {
  if (shape === 'ricker') return 1.2 * (1 / h - delay);
  if (inFluid && shape === 'gaussian') return 3 * (h - delay);
  return (source.strength.tensor ? 2 : 1.5) * (h - delay);
}

function rickerCurvature(frequency: number, t: number): number {
  const a = (Math.PI * frequency) ** 2;
  const x = a * t * t;
  return -2 * a * (3 - 12 * x + 4 * x * x) * Math.exp(-x);
}

type Stepping = Pick<ParFile, 'dt' | 'steps' | 'pressureTrick'>;

function samplesAt(values: number[], start: number, par: Stepping): ScaledPulse {
  return { pulse: { shape: 'samples', gives: 'amplitude', onset: start, interval: par.dt, values } };
}

/** With the pressure trick, a Gaussian or a Ricker wavelet gives way to its second derivative. */
export function closedForm(
  { shape, h, delay }: Pick<Timed, 'shape' | 'h' | 'delay'>,
  start: number,
  par: Stepping,
): ScaledPulse {
  const gaussian = (width: number): ScaledPulse => ({
    pulse: { shape: 'gaussian', gives: 'amplitude', sigma: width / Math.SQRT2, centre: delay },
    peak: 1 / (width * Math.sqrt(Math.PI)),
  });
  const sampled = (value: (period: number, t: number) => number): ScaledPulse => {
    const values = Array.from({ length: par.steps }, (_, step) => value(h, start + step * par.dt - delay));
    return samplesAt(values, start, par);
  };
  if (par.pressureTrick && shape === 'ricker') return sampled(rickerCurvature);
  if (par.pressureTrick && shape === 'gaussian') {
    const width = h / TRIANGLE_TO_GAUSSIAN;
    return {
      pulse: { shape: 'ricker', gives: 'amplitude', frequency: 1 / (Math.PI * width), centre: delay },
      peak: -2 / (width ** 3 * Math.sqrt(Math.PI)),
    };
  }
  switch (shape) {
    case 'step':
      return { pulse: { shape, sigma: h / TRIANGLE_TO_GAUSSIAN / Math.SQRT2, centre: delay } };
    case 'gaussian':
      return gaussian(h / TRIANGLE_TO_GAUSSIAN);
    case 'narrow-gaussian':
      return gaussian(h / Math.PI);
    case 'ricker':
      return { pulse: { shape, gives: 'amplitude', frequency: h, centre: delay } };
    case 'brune':
      return { pulse: { shape, gives: 'amplitude', frequency: 1 / h, onset: delay }, peak: (2 * Math.PI) / h / Math.E };
    case 'smooth-brune':
      return sampled(smoothBrune);
    case 'sine':
      return sampled(taperedSine);
  }
}

/** A time shift moves an external function only where a source names `reuse` to take the first source's. */
function externalPulses(read: ReadFile, sources: readonly DeckSource[], par: ParFile): ScaledPulse[] {
  let first: number[] | undefined;
  return sources.map(({ timeFunction, header, shift }) => {
    const namedAt = timeFunction ?? header;
    if (namedAt.text.toLowerCase() !== 'reuse') {
      const values = readTimeFunction(read, namedAt, par.steps);
      first ??= values;
      return samplesAt(values, 0, par);
    }
    if (!first) refuse(namedAt, 'The first source has no time function to reuse.', 'Name a file here.');
    const delay = Math.round(numberOf(shift) / par.dt);
    if (delay < 0) refuse(shift, 'A reused time function cannot start early.', 'Give a time shift of 0 or more.');
    const delayed = first.map((_, step, values) => (step < delay ? 0 : values[step - delay]));
    return samplesAt(delayed, 0, par);
  });
}

/** Time zero is the centre of the earliest source, and the run starts early enough for all to begin near rest. */
export function translatePulses(
  read: ReadFile,
  sources: readonly DeckSource[],
  inFluid: readonly boolean[],
  par: ParFile,
): { start: number; pulses: ScaledPulse[] } {
  const sampledShapes = ['sine', 'smooth-brune', ...(par.pressureTrick ? ['ricker'] : [])];
  const sampled = sources.filter(({ shape, timeFunction }) => timeFunction ?? sampledShapes.includes(shape));
  if (sampled.length * par.steps > MAX_SAMPLES) {
    const message = `The sampled time functions would hold more than ${MAX_SAMPLES} values.`;
    refuse(par.settings.get('NSTEP'), message, 'Use fewer steps or fewer sources.');
  }
  if (par.externalTimeFunctions) return { start: 0, pulses: externalPulses(read, sources, par) };

  const shifts = sources.map(({ shift }) => numberOf(shift));
  const earliest = shifts.reduce((least, shift) => Math.min(least, shift));
  const timed = sources.map((source, index): Timed => ({
    source,
    inFluid: inFluid[index],
    shape: inFluid[index] && source.strength.tensor && source.shape === 'step' ? 'gaussian' : source.shape,
    h: halfDurationOf(source, par),
    delay: shifts[index] - earliest,
  }));
  // In SPECFEM3D a sine also cancels the leads of the sources before it.
  const lead = timed.reduce((longest, one) => (one.shape === 'sine' ? 0 : Math.max(longest, leadOf(one))), 0);
  const start = Number((-lead).toPrecision(15));
  return { start, pulses: timed.map((one) => closedForm(one, start, par)) };
}
