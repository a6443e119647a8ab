import type { Pulse } from '../../model/schema.ts';
import type { ParFile } from './par-file.ts';
import type { DeckSource, Shape } from './source-blocks.ts';
import { numberOf, positiveOf, refuse, type ReadFile } from './text.ts';
import { readTimeFunction } from './time-function-file.ts';

/** A source's history is its pulse times `peak`, which goes into its force. */
export interface ScaledPulse {
  readonly pulse: Pulse;
  readonly peak?: number;
}

/** A half duration over the width of the Gaussian that best mimics a triangle of that half duration. */
const TRIANGLE_TO_GAUSSIAN = 1.628;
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

/** How long before time zero the run must start for this source. */
function leadOf({ shape, strength }: DeckSource, halfDuration: number, delay: number): number {
  if (shape === 'ricker') return 1.2 * (1 / halfDuration - delay);
  return (strength.tensor ? 2 : 1.5) * (halfDuration - delay);
}

function samplesAt(values: number[], start: number, par: ParFile): ScaledPulse {
  return { pulse: { shape: 'samples', gives: 'amplitude', onset: start, interval: par.dt, values } };
}

function closedForm(shape: Shape, h: number, delay: number, start: number, par: ParFile): ScaledPulse {
  const gaussian = (width: number): ScaledPulse => ({
    pulse: { shape: 'gaussian', gives: 'amplitude', sigma: width / Math.SQRT2, centre: delay },
    peak: 1 / (width * Math.sqrt(Math.PI)),
  });
  const sampled = (value: (period: number, t: number) => number): ScaledPulse => {
    const values = Array.from({ length: par.steps }, (_, step) => value(h, start + step * par.dt - delay));
    return samplesAt(values, start, par);
  };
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
  par: ParFile,
): { start: number; pulses: ScaledPulse[] } {
  const sampled = sources.filter(({ shape, timeFunction }) => timeFunction ?? ['sine', 'smooth-brune'].includes(shape));
  if (sampled.length * par.steps > MAX_SAMPLES) {
    const message = `The sampled time functions would hold more than ${MAX_SAMPLES} values.`;
    refuse(par.settings.get('NSTEP'), message, 'Use fewer steps or fewer sources.');
  }
  if (par.externalTimeFunctions) return { start: 0, pulses: externalPulses(read, sources, par) };

  const shifts = sources.map(({ shift }) => numberOf(shift));
  const earliest = shifts.reduce((least, shift) => Math.min(least, shift));
  const timed = sources.map((source, index) => ({
    source,
    h: halfDurationOf(source, par),
    delay: shifts[index] - earliest,
  }));
  // In SPECFEM3D a sine also cancels the leads of the sources before it.
  const lead = timed.reduce(
    (longest, { source, h, delay }) => (source.shape === 'sine' ? 0 : Math.max(longest, leadOf(source, h, delay))),
    0,
  );
  const start = Number((-lead).toPrecision(15));
  return { start, pulses: timed.map(({ source, h, delay }) => closedForm(source.shape, h, delay, start, par)) };
}
