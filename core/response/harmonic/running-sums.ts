import { median } from 'd3-array';

/** A site's change counts against its own response, plus this share of the middling one: a node has none to speak of. */
const FLOOR = 0.25;

/**
 * The Fourier sums of a motion at many sites, laid out [frequency][site][component][real, imaginary]. The samples come
 * in stretches. An estimate fades the last stretch out, since a sudden end would leak all that still rings into it.
 */
export class RunningSums {
  private readonly angles: readonly number[];
  private readonly sums: Float64Array[];
  /** What fading takes from the sums. */
  private readonly faded: Float64Array[];
  private last: Float64Array[];

  /** The angles are in radians a step. */
  constructor(angles: readonly number[], sites: number) {
    this.angles = angles;
    [this.sums, this.faded, this.last] = [0, 1, 2].map(() => angles.map(() => new Float64Array(6 * sites)));
  }

  /** As of the last stretch's end. */
  get estimates(): readonly Float64Array[] {
    return this.last;
  }

  /** `share` is how much of the stretch has passed. */
  add(step: number, share: number, motion: Float64Array): void {
    const fade = Math.sin((Math.PI * share) / 2) ** 2;
    this.angles.forEach((angle, line) => {
      const [sums, faded] = [this.sums[line], this.faded[line]];
      const [cosine, sine] = [Math.cos(angle * step), -Math.sin(angle * step)];
      for (let at = 0; at < motion.length; at++) {
        const real = motion[at] * cosine;
        const imaginary = motion[at] * sine;
        sums[2 * at] += real;
        sums[2 * at + 1] += imaginary;
        faded[2 * at] += fade * real;
        faded[2 * at + 1] += fade * imaginary;
      }
    });
  }

  /** Gives, for each frequency, the most that the stretch has changed any site's estimate by, as a share of it. */
  endStretch(): number[] {
    const before = this.last;
    this.last = this.sums.map((sums, line) => sums.map((sum, at) => sum - this.faded[line][at]));
    for (const faded of this.faded) faded.fill(0);
    return this.last.map((estimate, line) => {
      const sizes = lengthsOf(estimate);
      const floor = FLOOR * (median(sizes.filter(Boolean)) ?? 0);
      const changes = lengthsOf(estimate.map((value, at) => value - before[line][at]));
      return floor > 0 ? changes.reduce((most, change, site) => Math.max(most, change / (sizes[site] + floor)), 0) : 1;
    });
  }
}

/** The length of each site's complex vector. */
export function lengthsOf(motion: Float64Array): Float64Array {
  return new Float64Array(motion.length / 6).map((_, site) => Math.hypot(...motion.subarray(6 * site, 6 * site + 6)));
}
