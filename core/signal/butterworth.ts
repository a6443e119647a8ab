/** One second-order section: y[n] = b0 x[n] + b1 x[n-1] + b2 x[n-2] - a1 y[n-1] - a2 y[n-2]. */
export interface Section {
  readonly b0: number;
  readonly b1: number;
  readonly b2: number;
  readonly a1: number;
  readonly a2: number;
}

/** The coefficients of s², s and 1. */
type Quadratic = readonly [number, number, number];

/** A low-pass of `order` poles whose gain is 1/√2 at `corner` (Hz), for samples `interval` seconds apart. */
export function lowPassSections(order: number, corner: number, interval: number): Section[] {
  const w = prewarp(corner, interval);
  const sections = poleAngles(order).map((angle) => bilinear([0, 0, w * w], [1, 2 * w * Math.sin(angle), w * w]));
  return order % 2 === 0 ? sections : [...sections, firstOrder(w, w, w)];
}

export function highPassSections(order: number, corner: number, interval: number): Section[] {
  const w = prewarp(corner, interval);
  const sections = poleAngles(order).map((angle) => bilinear([1, 0, 0], [1, 2 * w * Math.sin(angle), w * w]));
  return order % 2 === 0 ? sections : [...sections, firstOrder(1, -1, w)];
}

/** The true band-pass, with `order` poles on each flank and a gain of 1/√2 at both corners however close they are. */
export function bandPassSections(order: number, low: number, high: number, interval: number): Section[] {
  if (!(low < high)) throw new RangeError(`The low corner, ${low} Hz, must be below the high corner, ${high} Hz.`);
  const width = prewarp(high, interval) - prewarp(low, interval);
  const centreSquared = prewarp(high, interval) * prewarp(low, interval);
  const resonator = (damping: number, stiffness: number): Section => bilinear([0, width, 0], [1, damping, stiffness]);
  const sections = poleAngles(order).flatMap((angle) => {
    // A pole p of the prototype becomes the roots of s² - p width s + centre² = 0. The smaller root comes from
    // their product, since subtracting would lose its digits in a wide band.
    const re = (-Math.sin(angle) * width) / 2;
    const im = (Math.cos(angle) * width) / 2;
    const radius = Math.sqrt(Math.hypot(re * re - im * im - centreSquared, 2 * re * im));
    const phase = Math.atan2(2 * re * im, re * re - im * im - centreSquared) / 2;
    const rootRe = re - radius * Math.cos(phase);
    const rootSquared = rootRe ** 2 + (im - radius * Math.sin(phase)) ** 2;
    const ratio = centreSquared / rootSquared;
    return [resonator(-2 * rootRe, rootSquared), resonator(-2 * rootRe * ratio, centreSquared * ratio)];
  });
  return order % 2 === 0 ? sections : [...sections, resonator(width, centreSquared)];
}

/** Each conjugate pair of the prototype's poles, as its angle from the imaginary axis. */
function poleAngles(order: number): number[] {
  if (!Number.isInteger(order) || order < 1) throw new RangeError(`A filter's order must be 1, 2, 3..., not ${order}.`);
  return Array.from({ length: Math.floor(order / 2) }, (_, pair) => (Math.PI * (2 * pair + 1)) / (2 * order));
}

/** The analogue frequency that the bilinear map s = (z - 1)/(z + 1) takes to `corner`. */
function prewarp(corner: number, interval: number): number {
  if (!(corner > 0 && corner * interval < 0.5)) {
    throw new RangeError(`A corner of ${corner} Hz is not between 0 and the Nyquist frequency, ${0.5 / interval} Hz.`);
  }
  return Math.tan(Math.PI * corner * interval);
}

function bilinear([n2, n1, n0]: Quadratic, [d2, d1, d0]: Quadratic): Section {
  const a0 = d2 + d1 + d0;
  return {
    b0: (n2 + n1 + n0) / a0,
    b1: (2 * (n0 - n2)) / a0,
    b2: (n2 - n1 + n0) / a0,
    a1: (2 * (d0 - d2)) / a0,
    a2: (d2 - d1 + d0) / a0,
  };
}

/** The section of an odd order's real pole, at s = -w. */
function firstOrder(b0: number, b1: number, w: number): Section {
  return { b0: b0 / (1 + w), b1: b1 / (1 + w), b2: 0, a1: (w - 1) / (1 + w), a2: 0 };
}
