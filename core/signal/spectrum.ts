import FFT from 'fft.js';
import type { Ending } from '../model/traces.ts';

/** Amplitude k is at the frequency `(k + 1) * spacing`, up to Nyquist, in the trace's unit times seconds. */
export interface Spectrum {
  readonly spacing: number;
  readonly amplitudes: Float64Array;
}

/** Padding to at least twice the length shows the notches that lie between a plain transform's frequencies. */
const PADDING = 2;

/**
 * |∫ x(t) exp(-2πi f t) dt|, with x held at its first value before the trace and going on as `ending` says.
 * A held static offset then gives its true 1/f spectrum, where cutting it off would add that of a second step. So it is
 * the differences that are transformed, and zero frequency, where a step has no finite value, is left out.
 */
export function amplitudeSpectrum(samples: ArrayLike<number>, interval: number, ending: Ending = 'held'): Spectrum {
  const size = 2 ** Math.ceil(Math.log2(PADDING * Math.max(samples.length, 2)));
  const differences = new Float64Array(size);
  for (let n = 1; n < samples.length; n++) differences[n] = samples[n] - samples[n - 1];
  if (ending === 'zero' && samples.length > 0) differences[samples.length] = -samples[samples.length - 1];
  const transform = new Float64Array(2 * size);
  new FFT(size).realTransform(transform, differences);
  const amplitudes = new Float64Array(size / 2);
  for (let k = 1; k <= size / 2; k++) {
    const differenceGain = 2 * Math.sin((Math.PI * k) / size);
    amplitudes[k - 1] = (interval * Math.hypot(transform[2 * k], transform[2 * k + 1])) / differenceGain;
  }
  return { spacing: 1 / (size * interval), amplitudes };
}
