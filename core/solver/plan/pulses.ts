import FFT from 'fft.js';
import type { Problem } from '../../model/input-error.ts';
import { largestMagnitude } from '../../model/largest-magnitude.ts';
import { GAUSSIAN_LEAD, resolvePulse, RICKER_LEAD, type ResolvedPulse } from '../../model/pulse.ts';
import type { Model } from '../../model/schema.ts';
import { figure } from '../../model/wording.ts';

/** Pairs of a frequency and the power of a pulse's shape in the interval around it. */
type Spectrum = readonly (readonly [number, number])[];

/** The share of a pulse's energy that may lie above the band without a warning. */
const SPARE_ENERGY = 0.02;
/** The share of its peak that a pulse may have reached when the run starts. */
const AT_REST = 0.01;

function closedSpectrum(scale: number, amplitude: (scaled: number) => number): Spectrum {
  // Evenly spaced in the logarithm, over four decades, so that an interval's width goes with its frequency.
  return Array.from({ length: 400 }, (_, index) => {
    const scaled = 10 ** (index / 100 - 2);
    return [scale * scaled, scaled * amplitude(scaled) ** 2];
  });
}

/** The spectrum comes from the differences, which end at zero even where the last value is held. */
function sampledSpectrum({ values, interval, held }: ResolvedPulse & { shape: 'samples' }): Spectrum {
  const size = Math.max(2 ** Math.ceil(Math.log2(values.length + 1)), 1024);
  const differences = new Float64Array(size);
  values.forEach((value, index) => (differences[index] = value - (index > 0 ? values[index - 1] : 0)));
  if (!held) differences[values.length] = -values[values.length - 1];
  const transform = new Float64Array(2 * size);
  new FFT(size).realTransform(transform, differences);
  return Array.from({ length: size / 2 - 1 }, (_, index) => {
    const bin = index + 1;
    const power = (transform[2 * bin] ** 2 + transform[2 * bin + 1] ** 2) / Math.sin((Math.PI * bin) / size) ** 2;
    return [bin / (size * interval), power];
  });
}

function sinc(x: number): number {
  return x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x);
}

function spectrumOf(pulse: ResolvedPulse): Spectrum {
  switch (pulse.shape) {
    case 'gaussian':
    case 'step':
      return closedSpectrum(1 / (2 * Math.PI * pulse.sigma), (x) => Math.exp((-x * x) / 2));
    case 'ricker':
      return closedSpectrum(pulse.frequency, (x) => x * x * Math.exp(-x * x));
    case 'brune':
      return closedSpectrum(pulse.frequency, (x) => 1 / (1 + x * x));
    case 'cosine':
      return closedSpectrum(1 / pulse.duration, (x) => sinc(x) + (sinc(x - 1) + sinc(x + 1)) / 2);
    case 'triangle':
      return closedSpectrum(1 / pulse.duration, (x) => sinc(x / 2) ** 2);
    case 'boxcar':
      return closedSpectrum(1 / pulse.duration, sinc);
    case 'samples':
      return sampledSpectrum(pulse);
  }
}

/** The share of the energy of the far-field motion that lies above `band`, for a motion `order` derivatives on. */
function energyAbove(pulse: ResolvedPulse, order: number, band: number): number {
  const integrated = pulse.gives === 'rate' || pulse.shape === 'step';
  let [all, above] = [0, 0];
  for (const [frequency, power] of spectrumOf(pulse)) {
    const energy = power * (frequency / band) ** (2 * Math.max(order - Number(integrated), 0));
    all += energy;
    if (frequency > band) above += energy;
  }
  return above / all;
}

/** The times at which a pulse passes a hundredth of its peak, and by which it should have begun. */
function beginning(pulse: ResolvedPulse): { felt: number; clean: number } {
  switch (pulse.shape) {
    case 'gaussian':
    case 'step':
      return { felt: pulse.centre - 3.04 * pulse.sigma, clean: pulse.centre - GAUSSIAN_LEAD * pulse.sigma };
    case 'ricker':
      return { felt: pulse.centre - 0.86 / pulse.frequency, clean: pulse.centre - RICKER_LEAD / pulse.frequency };
    case 'brune':
    case 'cosine':
    case 'triangle':
    case 'boxcar':
      return { felt: pulse.onset, clean: pulse.onset };
    case 'samples': {
      const peak = largestMagnitude(pulse.values);
      const first = pulse.values.findIndex((value) => Math.abs(value) > AT_REST * peak);
      return { felt: pulse.onset + first * pulse.interval, clean: pulse.onset };
    }
  }
}

/** Sources whose pulses are examined. A fault of thousands repeats the same few faults. */
const MOST_EXAMINED = 200;

/** The first source whose pulse is too sharp for the mesh, and the share of its waves' energy above the band. */
export function tooSharp(model: Model, band: number): { index: number; percent: number } | undefined {
  const recordsSpeed = model.record.some((quantity) => quantity !== 'displacement');
  for (const [index, source] of model.sources.slice(0, MOST_EXAMINED).entries()) {
    // Far from its source, displacement follows a force itself and a moment's rate.
    const share = energyAbove(resolvePulse(source, model), Number(!source.force) + Number(recordsSpeed), band);
    if (share > SPARE_ENERGY) return { index, percent: Math.round(100 * share) };
  }
  return undefined;
}

/** Doubts about pulses: too sharp for the mesh, under way before the run starts, or not begun when it ends. */
export function* pulseWarnings(model: Model, band: number): Generator<Problem> {
  const start = model.time?.start ?? 0;
  const sharp = tooSharp(model, band);
  for (const [index, source] of model.sources.slice(0, MOST_EXAMINED).entries()) {
    const field = ['sources', index, 'pulse'];
    const pulse = resolvePulse(source, model);
    if (index === sharp?.index) {
      yield {
        field,
        message: `${sharp.percent} % of the energy of this pulse's waves lies above the ${figure(band)} Hz that the mesh carries accurately.`,
        remedy: `Lengthen the pulse, refine the mesh by raising frequency, or low-pass the traces at ${figure(band)} Hz.`,
      };
    }
    const { felt, clean } = beginning(pulse);
    if (felt < start - 1e-9 * model.duration) {
      yield {
        field,
        message: `The pulse is already under way when the run starts at ${figure(start)} s, so it begins with a jolt.`,
        remedy: `Delay it by ${figure(start - clean)} s, or set time.start to ${figure(clean)}.`,
      };
    } else if (felt > start + model.duration) {
      yield {
        field,
        message: `The pulse begins at ${figure(felt)} s, after the run has ended.`,
        remedy: 'Bring it forward or lengthen the duration; times are in seconds.',
      };
    }
  }
}
