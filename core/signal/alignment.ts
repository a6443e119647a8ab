import FFT from 'fft.js';

/** How alike two sets of traces are once one is moved in time. */
export interface Alignment {
  /** From −1 to 1, at the best shift. */
  readonly correlation: number;
  /** Seconds by which the reference comes later. */
  readonly shift: number;
}

/** Beyond this share of the traces too little of them overlaps. */
const LONGEST_SHIFT = 0.25;

/** The peak of the cross-correlation of all components together, to a fraction of a sample. Undefined if a side is still. */
export function alignment(
  components: readonly ArrayLike<number>[],
  reference: readonly ArrayLike<number>[],
  interval: number,
): Alignment | undefined {
  const length = Math.max(...components.map((values) => values.length), 2);
  const size = 2 ** Math.ceil(Math.log2((1 + LONGEST_SHIFT) * length + 2));
  const [fft, cross, sums, energies] = [new FFT(size), new Float64Array(2 * size), new Float64Array(2 * size), [0, 0]];
  components.forEach((values, component) => {
    const [own, other] = [values, reference[component]].map((samples, side) => {
      const [padded, spectrum] = [new Float64Array(size), new Float64Array(2 * size)];
      padded.set(samples);
      energies[side] += padded.reduce((sum, value) => sum + value * value, 0);
      fft.realTransform(spectrum, padded);
      return spectrum;
    });
    for (let k = 0; k <= size; k += 2) {
      cross[k] += own[k] * other[k] + own[k + 1] * other[k + 1];
      cross[k + 1] += own[k] * other[k + 1] - own[k + 1] * other[k];
    }
  });
  const scale = Math.sqrt(energies[0]) * Math.sqrt(energies[1]);
  if (!(scale > 0)) return undefined;
  fft.completeSpectrum(cross);
  fft.inverseTransform(sums, cross);
  const at = (lag: number): number => sums[2 * ((lag + size) % size)] / scale;
  const reach = Math.floor(LONGEST_SHIFT * length);
  let best = 0;
  for (let lag = -reach; lag <= reach; lag++) if (at(lag) > at(best)) best = lag;
  const [slope, bend] = [(at(best + 1) - at(best - 1)) / 2, 2 * at(best) - at(best + 1) - at(best - 1)];
  const part = bend > 0 && Math.abs(slope) <= bend ? slope / bend : 0;
  return { correlation: Math.min(at(best) + (slope * part) / 2, 1), shift: (best + part) * interval };
}
