import { max, min, range } from 'd3-array';
import { type Complex, over } from '../../model/complex.ts';
import { InputError } from '../../model/input-error.ts';
import { resolvePulse } from '../../model/pulse.ts';
import type { Model, Pulse, Source, Subfault } from '../../model/schema.ts';
import { slipUnder } from '../../model/rules/source.ts';
import { listedSubfaults } from '../../model/sources.ts';
import { figure } from '../../model/wording.ts';
import { type Drive, driveSource, placedSources } from '../../solver/drives.ts';
import { type History, pulseOverSteps } from '../../solver/histories.ts';
import { mapOrRefuse, type Places } from '../../solver/places.ts';
import type { PlacedSource } from '../../solver/run-types.ts';

const USUAL_FREQUENCIES = 8;
/** One pulse cannot sound frequencies that are further apart than this, in single precision. */
const WIDEST_RATIO = 100;
/** Periods from rest to the middle of a Ricker wavelet, at which it is within 10⁻¹⁰ of zero. */
const LEAD = 1.7;

/** Ascending, and each once. */
export function frequenciesOf(model: Model, given?: readonly number[]): number[] {
  const usual = range(1, USUAL_FREQUENCIES + 1).map(
    (at) => +((model.frequency * at) / USUAL_FREQUENCIES).toPrecision(12),
  );
  const frequencies = [...new Set(given ?? model.harmonic?.frequencies ?? usual)].sort((a, b) => a - b);
  const refuse = (message: string, remedy: string): never => {
    throw new InputError({ ...(!given && { field: ['harmonic', 'frequencies'] }), message, remedy });
  };
  const [lowest, highest] = [frequencies[0], frequencies[frequencies.length - 1]];
  if (frequencies.length === 0 || !frequencies.every((frequency) => frequency > 0))
    refuse('The frequencies must be numbers above 0 Hz.', 'For 0 Hz, ask for the permanent displacement.');
  if (highest > model.frequency * (1 + 1e-9)) {
    const message = `${figure(highest)} Hz is above the ${figure(model.frequency)} Hz that the mesh is made for.`;
    refuse(message, 'Raise the model’s frequency, or leave this one out.');
  }
  if (lowest * WIDEST_RATIO < model.frequency * (1 - 1e-9)) {
    const message = `${figure(lowest)} Hz is more than ${WIDEST_RATIO} times lower than the ${figure(model.frequency)} Hz that the mesh is made for.`;
    refuse(message, 'Ask for it apart, with a lower frequency in the model.');
  }
  return frequencies;
}

/** A model's sources, all sounding one short pulse in place of their own. Only a rupture's delays are kept. */
export interface Tones {
  readonly dt: number;
  readonly pulse: History;
  readonly drives: readonly Drive[];
  readonly sources: readonly PlacedSource[];
}

/** A Ricker wavelet as strong at the lowest frequency as at the highest, as far as the mesh can carry it. */
function pulseFor(model: Model, frequencies: readonly number[]): Pulse & { shape: 'ricker'; centre: number } {
  const [low, high] = [min(frequencies) ?? 0, max(frequencies) ?? 0];
  const balanced = high > 1.01 * low ? Math.sqrt((high * high - low * low) / (2 * Math.log(high / low))) : high;
  const frequency = Math.min(balanced, model.frequency / 2);
  return { shape: 'ricker', frequency, centre: LEAD / frequency, gives: 'amplitude' };
}

function withoutRate(subfault: Subfault): Subfault {
  const { slipRate, moment, slip, opening } = subfault;
  const takesSlip = slipRate && (moment ?? slip ?? opening) === undefined;
  return { ...subfault, slipRate: undefined, ...(takesSlip && { slip: slipUnder(subfault) }) };
}

function sounding(source: Source, pulse: Pulse): Source {
  const list = listedSubfaults(source).map(withoutRate);
  return { ...source, pulse, ...(source.subfaults && { subfaults: { list } }) };
}

/** With its peak over all its steps, which a delay may put outside the pulse's own. */
function withPeak(history: History): History {
  let peak = 0;
  const stride = Math.ceil((history.last - history.first) / 64);
  for (let step = history.first; step <= history.last; step += stride)
    peak = Math.max(peak, Math.abs(history.at(step)));
  return { ...history, peak: peak || 1 };
}

export function soundTones(places: Places, frequencies: readonly number[], dt: number): Tones {
  const { model } = places;
  const pulse = pulseFor(model, frequencies);
  const clock = { start: 0, dt, steps: Math.ceil((2 * pulse.centre) / dt) };
  const driven = mapOrRefuse(model.sources, (source, at) => driveSource(places, sounding(source, pulse), at, clock));
  return {
    dt,
    pulse: pulseOverSteps(resolvePulse({ pulse }, model), clock),
    drives: driven.flatMap(({ drives }) => drives.map(({ loads, history }) => ({ loads, history: withPeak(history) }))),
    sources: placedSources(model, driven),
  };
}

/** The sum of a history times exp(−i · angle · step). */
export function spectrumAt({ first, last, at }: History, angle: number): Complex {
  let [real, imaginary] = [0, 0];
  for (let step = first; step <= last; step++) {
    const value = at(step);
    real += value * Math.cos(angle * step);
    imaginary -= value * Math.sin(angle * step);
  }
  return [real, imaginary];
}

/** The factor on each drive's loads when the sources vary as exp(iωt). */
export function steadyAmplitudes({ dt, pulse, drives }: Tones, omega: number): Complex[] {
  const unit = spectrumAt(pulse, omega * dt);
  return drives.map(({ history }) => over(spectrumAt(history, omega * dt), unit));
}
