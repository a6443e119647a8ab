import type { Ending } from '../model/traces.ts';
import { bandPassSections, highPassSections, lowPassSections, type Section } from './butterworth.ts';

/** A Butterworth filter: a high-pass with only `low`, a low-pass with only `high`, a band-pass with both. */
export interface FilterSpec {
  readonly low?: number | undefined;
  readonly high?: number | undefined;
  readonly order: number;
  /** Filters forwards and then backwards: nothing is delayed, and the gain is squared (½ at a corner). */
  readonly zeroPhase: boolean;
}

export type Filter = (samples: ArrayLike<number>) => Float64Array;

/** How far the slowest pole has decayed when the filter counts as having stopped ringing. */
const RINGING_FLOOR = 1e-9;

/**
 * Makes a filter that takes the ground to have stood at a trace's first value before it, and to go on as `ending` says.
 * A static offset therefore rings at neither end, and no taper is needed. Undefined when there is no corner.
 */
export function makeFilter(spec: FilterSpec, interval: number, ending: Ending = 'held'): Filter | undefined {
  const sections = sectionsOf(spec, interval);
  if (sections.length === 0) return undefined;
  const ringing = spec.zeroPhase ? ringingStates(sections) : undefined;
  return (samples: ArrayLike<number>): Float64Array => {
    const values = new Float64Array(samples);
    if (values.length === 0) return values;
    const last = ending === 'held' ? values[values.length - 1] : 0;
    const state = settle(sections, values[0]).state;
    sweep(sections, values, state);
    if (!ringing) return values;

    const forwardRest = settle(sections, last);
    const backward = settle(sections, forwardRest.output).state;
    ringing.forEach((response, from) => {
      const unrest = state[from] - forwardRest.state[from];
      for (let to = 0; to < backward.length; to++) backward[to] += unrest * response[to];
    });
    sweep(sections, values.reverse(), backward);
    return values.reverse();
  };
}

function sectionsOf({ low, high, order }: FilterSpec, interval: number): Section[] {
  if (low === undefined) return high === undefined ? [] : lowPassSections(order, high, interval);
  return high === undefined ? highPassSections(order, low, interval) : bandPassSections(order, low, high, interval);
}

/** Filters in place (transposed direct form II). `state` holds two numbers a section, and is left as at the end. */
function sweep(sections: readonly Section[], values: Float64Array, state: Float64Array): void {
  for (let index = 0; index < sections.length; index++) {
    const { b0, b1, b2, a1, a2 } = sections[index];
    let first = state[2 * index];
    let second = state[2 * index + 1];
    for (let n = 0; n < values.length; n++) {
      const input = values[n];
      const output = b0 * input + first;
      first = b1 * input + second - a1 * output;
      second = b2 * input - a2 * output;
      values[n] = output;
    }
    state[2 * index] = first;
    state[2 * index + 1] = second;
  }
}

/** The state and output after an input that has been `level` for ever. */
function settle(sections: readonly Section[], level: number): { state: Float64Array; output: number } {
  const state = new Float64Array(2 * sections.length);
  let input = level;
  sections.forEach(({ b0, b1, b2, a1, a2 }, index) => {
    const output = (input * (b0 + b1 + b2)) / (1 + a1 + a2);
    state[2 * index] = output - b0 * input;
    state[2 * index + 1] = b2 * input - a2 * output;
    input = output;
  });
  return { state, output: input };
}

/**
 * The forward pass rings on past a trace's end, and the backward pass must take that in. Entry k is the backward
 * state due to a unit of forward state k. Found once, it spares every trace a pad many times its own length.
 */
function ringingStates(sections: readonly Section[]): Float64Array[] {
  const slowest = Math.max(...sections.map(poleRadius));
  const tail = new Float64Array(Math.ceil(Math.log(RINGING_FLOOR) / Math.log(slowest)) + 2 * sections.length);
  return Array.from({ length: 2 * sections.length }, (_, from) => {
    const forward = new Float64Array(2 * sections.length);
    const backward = new Float64Array(2 * sections.length);
    forward[from] = 1;
    sweep(sections, tail.fill(0), forward);
    sweep(sections, tail.reverse(), backward);
    return backward;
  });
}

function poleRadius({ a1, a2 }: Section): number {
  const discriminant = a1 * a1 - 4 * a2;
  return discriminant < 0 ? Math.sqrt(a2) : (Math.abs(a1) + Math.sqrt(discriminant)) / 2;
}
