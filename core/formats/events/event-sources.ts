import { LIMITS } from '../../model/limits.ts';
import { activeSpan, GAUSSIAN_LEAD, resolvePulse } from '../../model/pulse.ts';
import type { Model, Pulse, Source } from '../../model/schema.ts';
import { closedForm, TRIANGLE_TO_GAUSSIAN } from '../specfem/pulses.ts';
import type { EventSource } from './event.ts';

type Clock = Pick<Model, 'frequency' | 'duration'>;

const SAMPLES_PER_PERIOD = 20;

/** A catalogue's triangle is taken as the Gaussian that mimics it, as in SPECFEM3D. With no duration it fills the band. */
export function timedStrength(
  { strength, shape, delay, halfDuration }: EventSource,
  { frequency, duration }: Clock,
): Source {
  const h = halfDuration || (0.5 / frequency) * TRIANGLE_TO_GAUSSIAN * Math.SQRT2;
  const { force } = strength;
  if (!force || !shape) {
    const sigma = Number((h / TRIANGLE_TO_GAUSSIAN / Math.SQRT2).toPrecision(6));
    return { ...strength, pulse: { shape: 'gaussian', sigma, centre: delay } };
  }
  const dt = Math.max(1 / (SAMPLES_PER_PERIOD * frequency), duration / (LIMITS.pulseSamples - 2));
  const { pulse, peak = 1 } = closedForm({ shape, h, delay }, delay, { dt, steps: Math.ceil(duration / dt) + 1 });
  return { force: { x: peak * force.x, y: peak * force.y, z: peak * force.z }, pulse };
}

/** The time at which a run must begin for a pulse to start from rest. */
export function restingTime(pulse: Pulse | undefined, clock: Clock): number {
  const resolved = resolvePulse({ pulse }, clock);
  return 'sigma' in resolved ? resolved.centre - GAUSSIAN_LEAD * resolved.sigma : activeSpan(resolved)[0];
}
