import { largestMagnitude } from '../model/largest-magnitude.ts';
import { activeSpan, pulseHistory, type ResolvedPulse } from '../model/pulse.ts';
import type { Motion } from '../model/schema.ts';

/** Step n is at the time `start + n * dt`. */
export interface Clock {
  readonly start: number;
  readonly dt: number;
  readonly steps: number;
}

/** The factor on a load at each step. It is constant before step `first` and after step `last`. */
export interface History {
  readonly first: number;
  readonly last: number;
  readonly at: (step: number) => number;
  /** About its largest size. Loads carry this, so that executors see factors of about 1. */
  readonly peak: number;
}

/** A peak found among this many times is near enough for a scale. */
const PEAK_SEARCH_TIMES = 512;

export function pulseOverSteps(pulse: ResolvedPulse, { start, dt, steps }: Clock, delay: number = 0): History {
  const history = pulseHistory(pulse);
  const [begins, ends] = activeSpan(pulse).map((time) => (time + delay - start) / dt);
  const [first, last] = [Math.floor(begins) - 1, Math.ceil(ends) + 1];
  const at = (step: number): number => history(start + dt * step - delay);
  if (pulse.gives === 'rate' && pulse.shape !== 'ricker') return { first, last, at, peak: 1 };
  const [from, to] = [Math.max(first, 0), Math.min(last, steps)];
  let peak = Math.abs(at(from));
  for (let step = from; step <= to; step += Math.ceil((to - from + 1) / PEAK_SEARCH_TIMES)) {
    peak = Math.max(peak, Math.abs(at(step)));
  }
  return { first, last, at, peak: peak || 1 };
}

/** The share of its slip that a subfault has made, where the rate is straight between samples. */
export function slipOverSteps(rates: readonly number[], interval: number, onset: number, clock: Clock): History {
  const slips = [0];
  for (let n = 1; n < rates.length; n++) slips.push(slips[n - 1] + (rates[n - 1] + rates[n]) / 2);
  const total = slips[slips.length - 1];
  const [first, last] = [0, rates.length - 1].map((n) => (onset + n * interval - clock.start) / clock.dt);
  const at = (step: number): number => {
    const place = Math.min(Math.max((step - first) / (last - first), 0), 1) * (rates.length - 1);
    const n = Math.min(Math.floor(place), rates.length - 2);
    const part = place - n;
    return total && (slips[n] + part * (rates[n] + (part * (rates[n + 1] - rates[n])) / 2)) / total;
  };
  return { first: Math.floor(first), last: Math.ceil(last), at, peak: 1 };
}

function tabulated(values: Float64Array): History {
  const peak = largestMagnitude(values);
  return { first: 0, last: values.length - 1, at: (step) => values[step], peak: peak || 1 };
}

/** The history whose second difference in time is exactly the given one, as the scheme takes it. */
export function summedTwice({ at }: History, { dt, steps }: Clock): History {
  const values = new Float64Array(steps + 1);
  for (let step = 0, change = 0; step < steps; step++) {
    change += dt * dt * at(step);
    values[step + 1] = values[step] + change;
  }
  return tabulated(values);
}

/** The velocity that goes with a history of any motion. */
export function velocityOf(history: History, motion: Motion, { dt, steps }: Clock): History {
  if (motion === 'velocity') return history;
  const { at } = history;
  const values = new Float64Array(steps + 1);
  for (let step = 0; step <= steps; step++) {
    if (motion === 'displacement') values[step] = (at(step + 0.5) - at(step - 0.5)) / dt;
    else if (step > 0) values[step] = values[step - 1] + (dt * (at(step - 1) + 4 * at(step - 0.5) + at(step))) / 6;
  }
  return tabulated(values);
}

/**
 * What each history changes by in each of some steps, over its peak, there being no load before step 0. Driven by these,
 * an executor's u is the true field's change per step. That dies away after the waves, whereas a source's permanent
 * displacement is so large that its rounding in single precision would ring through the whole mesh.
 */
export function amplitudesOf(histories: readonly History[], firstStep: number, steps: number): Float64Array {
  const amplitudes = new Float64Array(steps * histories.length);
  histories.forEach(({ first, last, at, peak }, index) => {
    let known = Math.min(Math.max(firstStep - 1, first), last);
    let before = firstStep > 0 ? at(known) : 0;
    for (let n = 0; n < steps; n++) {
      const step = Math.min(Math.max(firstStep + n, first), last);
      if (step === known && firstStep + n > 0) continue;
      const value = at((known = step));
      amplitudes[n * histories.length + index] = (value - before) / peak;
      before = value;
    }
  });
  return amplitudes;
}
