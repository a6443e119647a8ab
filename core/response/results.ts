import { SOLVE_PRECISIONS, type SolvePrecision } from '../krylov/space.ts';
import type { Problem } from '../model/input-error.ts';
import type { Material } from '../model/material.ts';
import type { Station } from '../model/traces.ts';
import type { Vec3 } from '../model/vector.ts';
import type { VariantOptions } from '../solver/measure/tuning.ts';
import type { DeviceInfo, PlacedSource } from '../solver/run-types.ts';
import type { MapGrid } from '../solver/views.ts';

export { SOLVE_PRECISIONS, type SolvePrecision };
/** For the static solution. */
export const PRECONDITIONERS = ['two-level', 'jacobi'] as const;
export const HARMONIC_METHODS = ['transform', 'gmres'] as const;

export type Preconditioner = (typeof PRECONDITIONERS)[number];
export type HarmonicMethod = (typeof HARMONIC_METHODS)[number];

/** The true relative residual after so many iterations, or the method's own estimate of it. */
export type ConvergencePoint = readonly [iterations: number, residual: number];

export interface ResponseProgress {
  /** What is being done, as a phrase. Each solve has a stage of its own. */
  readonly stage: string;
  /** While a Krylov solver works. */
  readonly convergence?: { readonly point: ConvergencePoint; readonly tolerance: number };
  /** While time is stepped: the share of the stage that is done. */
  readonly share?: number;
}

export interface ResponseOptions {
  readonly precision?: SolvePrecision;
  readonly preconditioner?: Preconditioner;
  /** For the relative residual; or for what a transform may still change by, as a share of the response. */
  readonly tolerance?: number;
  /** Aborting rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onLog?: (message: string) => void;
  readonly onProgress?: (progress: ResponseProgress) => void;
}

export interface HarmonicOptions extends Omit<ResponseOptions, 'preconditioner'>, VariantOptions {
  readonly method?: HarmonicMethod;
  /** In place of the model's. */
  readonly frequencies?: readonly number[];
}

export interface SolveReport {
  readonly precision: SolvePrecision;
  /** A harmonic solve always has a few periods of time steps. */
  readonly preconditioner: Preconditioner | 'time-steps';
  readonly unknowns: number;
  readonly iterations: number;
  readonly corrections: number;
  readonly tolerance: number;
  readonly residual: number;
  readonly condition?: number;
  /** Present if the tolerance was not reached: why not, and what was. */
  readonly stalled?: string;
  readonly history: readonly ConvergencePoint[];
}

export interface ResponseRecord extends Omit<DeviceInfo, 'precision'> {
  readonly status: 'done' | 'stalled';
  readonly version: string;
  readonly name: string;
  readonly elements: number;
  readonly degree: number;
  readonly setupSeconds: number;
  readonly solveSeconds: number;
  readonly deviceBytes: number;
  readonly warnings: readonly Problem[];
  readonly sources: readonly PlacedSource[];
  /** Those on or in solid ground. */
  readonly stations: readonly Station[];
  /** Of the maps, which lie on top of the solid ground. */
  readonly grid: MapGrid;
}

/** Permanent displacements in metres: east, north and up. */
export interface StaticResult extends ResponseRecord {
  readonly kind: 'static';
  readonly offsets: readonly Vec3[];
  /** Laid out [point][component]. */
  readonly map: Float32Array;
  readonly solve: SolveReport;
}

/**
 * The ground moves by Re(U exp(iωt)) metres when every source's strength varies as cos ωt. Each U is laid out
 * [station or point][east, north, up][real, imaginary].
 */
export interface HarmonicLine {
  readonly frequency: number;
  readonly stations: Float64Array;
  readonly map: Float32Array;
  /** The length of U, over that on level bedrock with the same sources. One for each station, and each point. */
  readonly stationAmplification: Float64Array;
  readonly amplification: Float32Array;
  /** With the method `gmres`. */
  readonly solve?: SolveReport;
}

export interface HarmonicResult extends ResponseRecord {
  readonly kind: 'harmonic';
  readonly method: HarmonicMethod;
  /** Of a transform: the seconds of ground motion that it took, and why it did not settle, if it did not. */
  readonly transform?: { readonly duration: number; readonly stalled?: string };
  /** What the amplification is measured against. */
  readonly bedrock: Pick<Material, 'vp' | 'vs' | 'rho'>;
  readonly lines: readonly HarmonicLine[];
}
