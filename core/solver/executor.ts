import type { Basis } from '../mesh/basis.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Samples } from '../model/traces.ts';
import type { Vec3 } from '../model/vector.ts';
import type { Part } from './assembly.ts';
import type { Load } from './loads.ts';
import type { Probe } from './probes.ts';
import type { Share } from './ranks/share.ts';
import type { StateRegion } from './state.ts';
import type { PackedField } from './views.ts';

/**
 * The discrete problem that an executor steps, by leapfrog on the displacement u and its change per step w = dt · v:
 *
 *     (M + ½ dt C) (w′ − w) = dt² (F(t) − K u) − dt C w,    u′ = u + w′
 *
 * with M the diagonal mass, K the stiffness, C the damping at the boundaries and F the loads. It gives Newmark's
 * displacements. In a fluid the potential χ stands for u: the displacement is ∇χ / ρ and the pressure −χ̈.
 *
 * A run drives it with the loads' changes, so that u / dt is the true velocity, and the views take it for that.
 */
export interface WaveProblem {
  readonly mesh: Mesh;
  readonly basis: Basis;
  readonly dt: number;
  readonly loads: readonly Load[];
  /** The number of time functions that the loads share. */
  readonly histories: number;
  readonly probes: readonly Probe[];
  /** The least number of partitions. */
  readonly partitions: number;
  readonly views?: ViewRequest;
  /** Whether `readEnergy` will be called. */
  readonly tracksEnergy?: boolean;
  /** Present if other ranks step the rest of a larger mesh. Each call must then resolve before the next is made. */
  readonly share?: Share;
}

/** Many points of the mesh, packed: an element and three reference coordinates each. */
export interface SamplePoints {
  readonly elements: Uint32Array;
  readonly references: Float32Array;
}

/** A second-order section of a recursive filter. */
export interface FilterSection {
  readonly b0: number;
  readonly b1: number;
  readonly b2: number;
  readonly a1: number;
  readonly a2: number;
}

/** What to gather for pictures. */
export interface ViewRequest {
  /** The point sets of a frame, each packed with scales of its own. */
  readonly framePoints: readonly SamplePoints[];
  readonly peakPoints: SamplePoints;
  /** Peaks are sampled after every so many steps, through this filter. */
  readonly peakStride: number;
  readonly peakFilter: readonly FilterSection[];
}

/** The numbers that a probe reads after each step: u′, then w′. In a fluid, χ is the first component. */
export const READING_LENGTH = 6;

/** The largest components of the field, in metres, and where w has its largest. NaN counts as largest of all. */
export interface FieldExtremes {
  readonly displacement: number;
  readonly change: number;
  readonly partition: number;
  readonly point: number;
}

export interface Batch {
  /** Laid out [probe][step][reading], in the executor's `probeUnits`. They last until the batch after the next is asked for. */
  readonly readings: Samples;
  /** After the batch's last step. */
  readonly extremes: FieldExtremes;
}

/** One partition's field in SI units: x, y and z of each point of its numbering, or a fluid's χ and two zeros. */
export interface FieldState {
  readonly displacement: Float64Array;
  readonly change: Float64Array;
}

/** One kernel's part in a step. */
export interface KernelCount {
  readonly name: string;
  readonly dispatches: number;
  readonly seconds: number;
  readonly bytes: number;
  readonly flops: number;
}

/** Steps a problem from rest. Calls take effect in the order made, so the next may be made before the last resolves. */
export interface Executor {
  readonly parts: readonly Part[];
  /** As the Assembly has them. */
  readonly largestPushes: Float64Array;
  /** What a reading of 1 from each probe is in SI units. */
  readonly probeUnits: Float64Array;
  readonly deviceBytes: number;
  /** What one step must read and write in memory. */
  readonly bytesPerStep: number;
  /** The most steps that one call may take. */
  readonly longestBatch: number;
  /** All that stepping changes, but for `stepsDone`. */
  readonly state: readonly StateRegion[];
  stepsDone: number;
  /** `amplitudes` holds each history's value at each step, laid out [step][history], and at most about 1 in size. */
  advance(steps: number, amplitudes: Float64Array): Promise<Batch>;
  /** In model coordinates, by a search that suits a failure's message and nothing more frequent. */
  positionOf(extremes: FieldExtremes): Promise<Vec3>;
  /** Times each kernel over some further steps, whose results are lost. None where the device has no timestamps. */
  countKernels?(): Promise<KernelCount[]>;
  /** The channels of a frame at each of the request's point sets, from the last step's velocity. */
  readFrame(): Promise<PackedField[]>;
  /** The largest filtered horizontal velocity and acceleration so far at each of the request's peak points. */
  readPeaks(): Promise<{ velocity: Float32Array; acceleration: Float32Array }>;
  /** In joules: the true field's kinetic energy in the solids, and its energy of compression in the fluids. */
  readEnergy(): Promise<number>;
  readState(): Promise<FieldState[]>;
  writeState(state: readonly FieldState[]): void;
  /** Goes back to rest, for a problem that differs only in its loads, probes and views. It then gives a new one's bits. */
  restart(problem: WaveProblem): Promise<void>;
  dispose(): void;
}

/** What a run asks of an executor, or of several ranks' together. */
export type Stepper = Omit<Executor, 'parts' | 'bytesPerStep' | 'readState' | 'writeState' | 'restart' | 'dispose'>;
