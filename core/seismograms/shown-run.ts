import type { Observed } from '../formats/recordings/observed.ts';
import type { Model } from '../model/schema.ts';
import type { TraceSet } from '../model/traces.ts';
import type { Vec3 } from '../model/vector.ts';

/** Traces to look at. This is all that an overlay must supply, so it need not come from a run. */
export interface Recording {
  readonly label: string;
  /** The highest frequency that the traces can be trusted to, in Hz. */
  readonly band: number;
  readonly traces: TraceSet;
  /** How many samples of every trace exist so far. */
  readonly samplesReady: number;
  /** Real recordings give their traces from here, and `traces` only says which stations have them. */
  readonly observed?: Observed;
}

/** While a run grows, its arrays are filled in place and a new ShownRun announces the new samples. */
export interface ShownRun extends Recording {
  readonly id: number;
  readonly model: Model;
  readonly sources: readonly { readonly name: string; readonly position: Vec3 }[];
}
