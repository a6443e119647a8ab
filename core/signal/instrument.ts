import { type Complex, over, phasor, times } from '../model/complex.ts';
import FFT from 'fft.js';

/** An instrument's output for a unit of input at a frequency in Hz. */
export type Transfer = (frequency: number) => Complex;

/** Where the instrument is weaker than this share of its best (60 dB down), only noise would be raised. */
const WATER_LEVEL = 1e-3;
const TAPERED_SHARE = 0.025;

export function withoutMean(samples: ArrayLike<number>): Float64Array {
  const values = Float64Array.from(samples);
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return values.map((value) => value - mean);
}

/**
 * The instrument's input, differentiated `derivatives` times, or integrated if that is negative. The mean is lost, and
 * the ends are tapered. The water level counts from the best gain up to `band` Hz, and holds down an integral's drift too.
 */
export function removeResponse(
  counts: ArrayLike<number>,
  interval: number,
  transfer: Transfer,
  derivatives: number,
  band: number,
): Float64Array {
  const { length } = counts;
  const size = 2 ** Math.ceil(Math.log2(2 * Math.max(length, 2)));
  const padded = new Float64Array(size);
  withoutMean(counts).forEach((value, n) => {
    padded[n] = value * Math.sin((Math.PI / 2) * Math.min(Math.min(n, length - 1 - n) / (TAPERED_SHARE * length), 1));
  });
  const [fft, spectrum, result] = [new FFT(size), new Float64Array(2 * size), new Float64Array(2 * size)];
  fft.realTransform(spectrum, padded);
  const spacing = 1 / (size * interval);
  const rate = (k: number, order: number): Complex =>
    times(phasor((order * Math.PI) / 2), [(2 * Math.PI * k * spacing) ** order, 0]);
  const gains = Array.from({ length: size / 2 + 1 }, (_, k) =>
    times(transfer(k * spacing), rate(k, Math.max(-derivatives, 0))),
  );
  const floor =
    WATER_LEVEL *
    gains.slice(1, 2 + band / spacing).reduce((most, gain) => Math.max(most, Math.hypot(...gain) || 0), 0);
  gains.forEach((gain, k) => {
    const strength = k > 0 ? Math.hypot(...gain) : 0;
    const divided = over([spectrum[2 * k], spectrum[2 * k + 1]], times(gain, [Math.max(floor / strength, 1), 0]));
    spectrum.set(strength > 0 ? times(divided, rate(k, Math.max(derivatives, 0))) : [0, 0], 2 * k);
  });
  fft.completeSpectrum(spectrum);
  fft.inverseTransform(result, spectrum);
  return new Float64Array(length).map((_, n) => result[2 * n]);
}
