import { GAUSSIAN_LEAD, RICKER_LEAD } from '../../../../core/model/pulse.ts';
import type { ResolvedPulse } from '../../../../core/model/pulse.ts';
import { AUTO, single } from '../fields/specs.ts';
import type { NumberRow } from '../fields/specs.ts';

export interface PulseKind {
  readonly key: ResolvedPulse['shape'];
  readonly label: string;
  readonly rows: readonly NumberRow[];
  /** Whether the shape may stand for the rate. */
  readonly gives: boolean;
}

const sigma = single('Width σ', 'sigma', 's', AUTO);
const centre = single('Centre', 'centre', 's', AUTO);
const onset = single('Onset', 'onset', 's', AUTO);
const duration = single('Duration', 'duration', 's', AUTO);

export const PULSE_KINDS: readonly PulseKind[] = [
  { key: 'gaussian', label: 'Gaussian', rows: [sigma, centre], gives: true },
  { key: 'step', label: 'Step', rows: [sigma, centre], gives: false },
  { key: 'ricker', label: 'Ricker', rows: [single('Peak at', 'frequency', 'Hz', AUTO), centre], gives: true },
  { key: 'brune', label: 'Brune', rows: [single('Corner at', 'frequency', 'Hz', AUTO), onset], gives: true },
  { key: 'cosine', label: 'Cosine', rows: [duration, onset], gives: true },
  { key: 'triangle', label: 'Triangle', rows: [duration, onset], gives: true },
  { key: 'boxcar', label: 'Boxcar', rows: [duration, onset], gives: true },
  { key: 'samples', label: 'Samples', rows: [single('Interval', 'interval', 's', AUTO), onset], gives: true },
];

/** The times between which a pulse changes. */
export function spanOf(pulse: ResolvedPulse): [number, number] {
  if (pulse.shape === 'samples') return [pulse.onset, pulse.onset + pulse.interval * (pulse.values.length - 1)];
  if (pulse.shape === 'brune') return [pulse.onset, pulse.onset + 2 / pulse.frequency];
  if ('duration' in pulse) return [pulse.onset, pulse.onset + pulse.duration];
  const half = pulse.shape === 'ricker' ? RICKER_LEAD / pulse.frequency : GAUSSIAN_LEAD * pulse.sigma;
  return [pulse.centre - half, pulse.centre + half];
}
