import type { Model, Quantity } from '../model/schema.ts';
import { COMPONENTS, type TraceSet } from '../model/traces.ts';
import type { Vec3 } from '../model/vector.ts';

/** All that a writer of traces may draw on. */
export interface ExportedRun {
  readonly traces: TraceSet;
  readonly model: Model;
  /** Where the model's sources ended up, in its order. A fault has its hypocentre and its total moment. */
  readonly sources: readonly { readonly position: Vec3; readonly moment?: number }[];
  /** The highest frequency that the traces can be trusted to, in Hz, where that is known. */
  readonly band?: number;
  /** Whether vectors have radial and transverse in place of east and north. */
  readonly rotated?: boolean;
}

/** Hears what a format could not hold, and what was done about it. */
export type Report = (note: string) => void;

/** Whether a quantity has a direction, and so can be rotated. */
export function isVector(quantity: Quantity): boolean {
  return COMPONENTS[quantity].length === 3;
}

export function isTurned({ rotated }: Pick<ExportedRun, 'rotated'>, quantity: Quantity): boolean {
  return !!rotated && isVector(quantity);
}

export const TURNED_COMPONENTS = ['radial', 'transverse', 'up'] as const;
