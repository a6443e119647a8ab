import type { ModelDocument } from '../../../core/formats/model-file.ts';
import type { StoredDocument } from '../../../core/formats/stored-document.ts';
import type { Problem } from '../../../core/model/input-error.ts';
import type { Question } from '../../../core/response/question.ts';
import type { ConvergencePoint } from '../../../core/response/results.ts';
import type { CheckpointHeader } from '../../../core/solver/checkpoint.ts';
import type { LabOptions, LabProgress } from '../../../core/solver/lab/precision-lab.ts';
import type { PrecisionStudy } from '../../../core/solver/lab/study.ts';
import type { BenchReport } from '../../../core/solver/measure/bench-report.ts';
import type { SelfTest } from '../../../core/solver/measure/self-test.ts';
import type { BackendChoice, DeviceProfile, Precision, Progress } from '../../../core/solver/run-types.ts';
import type { ModelSummary } from '../../store/models.ts';
import type { RunSummary } from '../../store/runs.ts';
import type { Settings } from '../settings-schema.ts';

export type { ModelSummary, Revision } from '../../store/models.ts';
export type { LogEntry, RunDetails, RunStatus, RunSummary } from '../../store/runs.ts';
export type { Settings } from '../settings-schema.ts';

export interface ProjectState {
  /** Different each time that a project is opened, so that a late call cannot land in the next one. */
  readonly session: number;
  readonly name: string;
  readonly path: string;
  readonly readOnly: boolean;
  readonly models: readonly ModelSummary[];
  readonly runs: readonly RunSummary[];
}

/** How far a static or harmonic solve has come in its present stage. */
export interface Solving {
  readonly stage: string;
  /** Of the stage: its time steps, or the way down to the tolerance. */
  readonly share?: number;
  readonly tolerance?: number;
  readonly history: readonly ConvergencePoint[];
}

/** The run that the engine has in hand. */
export interface ActiveRun {
  readonly runId: number;
  readonly phase: 'running' | 'paused' | 'cancelling';
  /** Absent during set-up. */
  readonly progress?: Progress;
  readonly solving?: Solving;
  readonly samplesReady: number;
  readonly framesReady: number;
}

/** What a hidden window is to open. */
export interface DeviceRequest {
  readonly choice: BackendChoice;
  /** None for a CPU backend, which has its own. */
  readonly precision?: Precision;
  readonly tensorCores: boolean;
}

export interface StudyJob extends Pick<LabOptions, 'reference' | 'modes'> {
  readonly document: StoredDocument;
}

/** With no model, it takes a built-in one. */
export interface BenchmarkJob {
  readonly document?: StoredDocument;
}

export type LabJob = (StudyJob & { readonly kind: 'study' }) | (BenchmarkJob & { readonly kind: 'benchmark' });

/** What each kind of job in the lab's window gives. */
export interface LabResults {
  readonly study: PrecisionStudy;
  readonly benchmark: BenchReport & { readonly selfTest: SelfTest };
}

/** Neither field is set while the engine starts. */
export interface EngineState {
  readonly device?: DeviceProfile;
  readonly error?: string;
}

/** The main process owns this, and sends the window each part whenever it changes. */
export interface AppState {
  readonly project: ProjectState | undefined;
  readonly active: ActiveRun | undefined;
  readonly engine: EngineState;
  /** Whether the app was started with the switch for tensor cores. */
  readonly tensorCoresOn: boolean;
  /** Of the precision study under way, once it is stepping. */
  readonly labProgress: LabProgress | undefined;
  readonly frameBytes: number;
  readonly recent: readonly { readonly name: string; readonly path: string }[];
  readonly settings: Settings;
}

export interface Notice {
  readonly kind: 'info' | 'warning' | 'error';
  readonly message: string;
  readonly problems?: readonly Problem[];
}

export interface Example {
  readonly id: string;
  readonly document: ModelDocument;
}

export interface Job {
  readonly runId: number;
  readonly document: StoredDocument;
  readonly isInSweep: boolean;
  readonly frameBudgetBytes?: number;
  /** Of the checkpoint to go on from. */
  readonly resume?: CheckpointHeader;
}

export interface SolveJob {
  readonly document: StoredDocument;
  readonly question: Question;
}

/** Menu items that the window carries out. */
export type Command =
  | 'undo'
  | 'redo'
  | 'newModel'
  | 'addExample'
  | 'duplicateModel'
  | 'renameModel'
  | 'deleteModel'
  | 'findModel'
  | 'showHistory'
  | 'exportModel'
  | 'exportDeck'
  | 'run'
  | 'runSweep'
  | 'exportSlurmJob'
  | 'solveStatic'
  | 'solveHarmonic'
  | 'togglePause'
  | 'cancelRun'
  | 'benchmark'
  | 'rerunFiner'
  | 'exportTraces'
  | 'deleteRun'
  | 'toggleSidebar'
  | 'showSettings';
