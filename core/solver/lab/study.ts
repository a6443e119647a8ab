import { largestMagnitude } from '../../model/largest-magnitude.ts';
import type { Quantity } from '../../model/schema.ts';
import { percent } from '../../model/wording.ts';
import type { Precision } from '../precision.ts';

/** Values at even times. */
export interface Curve {
  readonly start: number;
  readonly interval: number;
  readonly values: readonly number[];
}

/** A fraction of the reference's L2 norm, over a station's components, within the band. */
export interface StationMisfit {
  readonly station: string;
  readonly quantity: Quantity;
  readonly misfit: number;
}

/** One component, low-passed and thinned for drawing. */
export interface ShownTrace extends Curve {
  readonly station: string;
  readonly quantity: Quantity;
  readonly component: string;
}

export interface Differences {
  /** The largest of the misfits at the stations and of the peak maps. */
  readonly worst: number;
  readonly stations: readonly StationMisfit[];
  /** Each map's L2 difference, as a fraction of the reference's norm. None where no ground lies at the surface. */
  readonly peaks?: { readonly velocity: number; readonly acceleration: number };
  /** The largest difference in each stretch of time at any station, as a fraction of that station's peak. */
  readonly error: Curve;
  /** How far the energy is from the reference's, as a fraction of the most that the reference ever has. */
  readonly drift: Curve;
}

export interface ModeResult {
  readonly precision: Precision;
  readonly adapter: string;
  readonly secondsPerStep: number;
  readonly deviceBytes: number;
  readonly traces: readonly ShownTrace[];
  /** The reference has none. */
  readonly differences?: Differences;
}

export interface MissingMode {
  readonly precision: Precision;
  /** Why the device lacks it, or how its run failed. */
  readonly reason: string;
}

/** What the precision lab found for one model. */
export interface PrecisionStudy {
  readonly name: string;
  readonly elements: number;
  readonly steps: number;
  /** In Hz. */
  readonly band: number;
  /** WebGPU ran on the CPU, so its times say nothing of a GPU's. */
  readonly inSoftware?: boolean;
  /** The reference comes first. */
  readonly modes: readonly ModeResult[];
  readonly missing: readonly MissingMode[];
  /** The runs' own, each once, and the study's. */
  readonly warnings: readonly string[];
}

export const DEFAULT_TOLERANCE = 0.005;
/** A coarser mode must be this much faster to be advised, so that noise does not choose it. */
const MARGIN = 0.97;

export function isWithin({ differences }: ModeResult, tolerance: number): boolean {
  return (differences?.worst ?? 0) <= tolerance;
}

/** The fastest mode within the tolerance, or the smallest where times mean nothing. The emulated one is only a study. */
export function adviseMode({ modes, inSoftware }: PrecisionStudy, tolerance: number): ModeResult {
  const cost = inSoftware ? 'deviceBytes' : 'secondsPerStep';
  return modes
    .filter((mode) => mode.precision !== 'tf32' && isWithin(mode, tolerance))
    .reduce((best, mode) => (mode[cost] < MARGIN * best[cost] ? mode : best));
}

export function largestOf({ values }: Curve): number {
  return largestMagnitude(values);
}

/** The worst of a mode's misfits in each quantity. */
export function worstByQuantity({ stations }: Differences): Map<Quantity, StationMisfit> {
  const worst = new Map<Quantity, StationMisfit>();
  for (const one of stations)
    if (!(one.misfit <= (worst.get(one.quantity)?.misfit ?? -1))) worst.set(one.quantity, one);
  return worst;
}

/** The advice in a sentence. */
export function describeAdvice(study: PrecisionStudy, tolerance: number): string {
  const [advised, [reference]] = [adviseMode(study, tolerance), study.modes];
  const single = study.modes.find(({ precision }) => precision === 'single') ?? reference;
  const share = (key: 'secondsPerStep' | 'deviceBytes'): string =>
    `${Math.round((100 * advised[key]) / single[key])} %`;
  const choice = `mode within ${percent(tolerance)} of ${reference.precision} is ${advised.precision}`;
  if (study.inSoftware) {
    const cost = advised === single ? '' : `, at ${share('deviceBytes')} of the memory of ${single.precision}`;
    return `The smallest ${choice}${cost}. A software adapter’s times say nothing of a GPU’s.`;
  }
  const cost = `, at ${share('secondsPerStep')} of the time of ${single.precision} and ${share('deviceBytes')} of its memory`;
  return `The fastest ${choice}${advised === single ? '' : cost}.`;
}

export function modeName(precision: Precision): string {
  return precision === 'tf32' ? 'tf32 (emulated)' : precision;
}
