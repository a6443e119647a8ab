import type { Problem } from '../model/input-error.ts';
import type { Model } from '../model/schema.ts';
import type { Station, TraceChunk, TraceHeader } from '../model/traces.ts';
import type { Vec3 } from '../model/vector.ts';
import type { CheckpointSink, SavedCheckpoint } from './checkpoint.ts';
import type { KeptSetup } from './kept-setup.ts';
import type { VariantOptions } from './measure/tuning.ts';
import type { Precision } from './precision.ts';
import type { Leader } from './ranks/leader.ts';
import type { Frame, FrameLayout, PeakMaps } from './views.ts';

/** `cpu` is the plain executor in double precision, and `simd` the fast one for the CPU, in single. */
export type BackendChoice = 'auto' | 'gpu' | 'cpu' | 'simd';
export type { Precision };

/** What does the computing. */
export interface DeviceInfo {
  readonly backend: 'gpu' | 'cpu';
  readonly adapter: string;
  /** False for the CPU executor and for a software WebGPU adapter. */
  readonly hardware: boolean;
  readonly precision: Precision;
}

/** What a device was measured to take, for elements of degree 4. */
export interface DeviceSpeed {
  /** One elastic box, for one step. */
  readonly secondsPerElementStep: number;
  /** What a step costs besides its elements. */
  readonly secondsPerStep: number;
  readonly secondsPerElementSetup: number;
  /** What an uneven shape, each standard linear solid and each of the sponge's dampers add, as shares of a box's step. */
  readonly surcharges: { readonly uneven: number; readonly solid: number; readonly damper: number };
}

/** A device with its measured speed, from which a Plan predicts a run's time. */
export interface DeviceProfile extends DeviceInfo, DeviceSpeed {
  /** The memory that a run may count on, where that is known. WebGPU does not tell. */
  readonly memoryBytes?: number;
}

/** A source where it ended up; a fault's position is its hypocentre. */
export interface PlacedSource {
  readonly name: string;
  readonly position: Vec3;
  /** In N·m: the sum of a fault's subfaults' moments, or an inflation's. */
  readonly moment?: number;
  readonly subfaults?: number;
}

/** One of several ranks, with its part of a run. */
export interface RankSetup {
  readonly host: string;
  readonly adapter: string;
  readonly elements: number;
  readonly deviceBytes: number;
}

/** Everything that is settled once set-up ends, before the first step. */
export interface RunSetup extends DeviceInfo {
  /** The GPU's kernel variant. With the same one, on the same device, the run repeats bit for bit. */
  readonly variant?: string;
  readonly ranks: number;
  /** Present if there are several. */
  readonly parts?: readonly RankSetup[];
  readonly elements: number;
  readonly degree: number;
  readonly steps: number;
  readonly dt: number;
  /** The highest frequency that the traces can be trusted to, in Hz. */
  readonly band: number;
  /** The step and the sample from which a resumed run went on. */
  readonly resumedAt?: { readonly step: number; readonly samples: number };
  /** Present if the mesh and the device's buffers were those of the run before. */
  readonly reusedSetup?: true;
  readonly setupSeconds: number;
  readonly deviceBytes: number;
  readonly warnings: readonly Problem[];
  readonly sources: readonly PlacedSource[];
  readonly receivers: readonly Station[];
}

/** The record of a run, as `run.json` and the store keep it. */
export interface RunRecord extends RunSetup {
  readonly status: 'done' | 'cancelled' | 'failed';
  /** Why a failed run stopped. */
  readonly error?: string;
  /** It failed because the GPU went away, so another try may do better. */
  readonly deviceLost?: boolean;
  readonly version: string;
  readonly stepsDone: number;
  readonly loopSeconds: number;
  /** The part of the loop's time that went into checkpoints, since the last resumption. */
  readonly checkpointSeconds?: number;
  readonly model: Model;
}

export interface Progress {
  readonly step: number;
  readonly steps: number;
  readonly secondsElapsed: number;
  readonly secondsRemaining: number;
}

/** A run's outputs, as callbacks. The run waits for a promise that one returns, which is how a caller holds it back. */
export interface RunObserver {
  onLog?(message: string): void;
  /** Something that went wrong without stopping the run. */
  onTrouble?(message: string): void;
  onSetup?(setup: RunSetup, traces: TraceHeader, frames: FrameLayout | undefined): void | Promise<void>;
  /**
   * Called between batches of steps; a pending promise pauses the run, and the pause is not counted as loop time.
   * `checkpoint` makes one there and then.
   */
  onProgress?(progress: Progress, checkpoint: () => Promise<void>): void | Promise<void>;
  onTraces?(chunk: TraceChunk): void | Promise<void>;
  onFrame?(frame: Frame): void | Promise<void>;
  /** Called at even intervals, with what `Executor.readEnergy` gives. */
  onEnergy?(time: number, joules: number): void;
  onPeaks?(maps: PeakMaps): void | Promise<void>;
}

export interface RunOptions extends RunObserver, VariantOptions {
  /** Aborting ends the run after the batch in hand, with the status `cancelled`. */
  readonly signal?: AbortSignal;
  /** Whether a chunk of traces is only lent, until `onTraces` has done with it. That is faster with many stations. */
  readonly lendsTraces?: boolean;
  /** Takes a checkpoint from time to time, and when the run is cancelled. The run goes on if one fails. */
  readonly checkpoints?: CheckpointSink;
  /** The seconds between checkpoints. By default a minute or more, so that they take a fortieth of the time at most. */
  readonly checkpointEvery?: number;
  /** Goes on from here, with the variant and the frames that the run had then. */
  readonly resume?: SavedCheckpoint;
  /** Asks for frames, at most this many bytes of them over the whole run, and for peak maps. */
  readonly frameBudgetBytes?: number;
  /** The least number of partitions. More are made when one would not fit the device's buffers. */
  readonly partitions?: number;
  /** Lends the set-up of the run before, if that had the same mesh, step and backend, and keeps this one's. */
  readonly kept?: KeptSetup;
  /** Shares the mesh among its ranks. The backend is then the leader's own, and the others open their like. */
  readonly leader?: Leader;
}

/** How often a run is taken up again by itself, after its device or its engine was lost. */
export const MOST_RESTARTS = 3;
