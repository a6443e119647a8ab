import type { Recording } from '../../core/formats/trace-text.ts';
import type { RunRecord } from '../../core/solver/run-types.ts';

/** The content of a model file. The command line that is being judged checks it. */
export type ModelFile = Readonly<Record<string, unknown>>;

export interface Case {
  readonly name: string;
  /** A SPECFEM3D folder, or a model. */
  readonly input: string | ModelFile;
  /** Whether a processor or a software adapter runs it in about a minute. */
  readonly small: boolean;
  /** The largest misfit allowed, as a fraction. */
  readonly tolerance: number;
  /** The files that the model names, each made when it is needed. */
  readonly files?: Readonly<Record<string, () => string>>;
  /** `runOther` gives the traces of another model. Without a reference, a run is drawn over itself. */
  readonly reference?: (run: RunRecord, runOther: (model: ModelFile) => Recording[]) => Recording[];
  /** Rates one station's components in place of the misfit. */
  readonly score?: (ours: readonly Float64Array[], reference: readonly Float64Array[]) => number;
  /** Judges each of these components of the one station by itself, in place of the station as a whole. */
  readonly components?: {
    readonly names: readonly string[];
    readonly turn: (traces: readonly Recording[]) => Recording[];
  };
  /** Judges the change from this other case's traces, in place of the misfit to the reference. */
  readonly varies?: string;
}
