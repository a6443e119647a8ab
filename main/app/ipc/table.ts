import { z } from 'zod';
import { PIECE_BYTES } from '../../../core/formats/pieces.ts';
import type { StoredDocument } from '../../../core/formats/stored-document.ts';
import { traceChoice } from '../../../core/formats/trace-choice.ts';
import { RUN_FORMATS } from '../../../core/exports/run-formats.ts';
import type { ErrorData, Outcome } from '../../../core/model/error-data.ts';
import { QUANTITIES } from '../../../core/model/schema.ts';
import type { TraceHeader } from '../../../core/model/traces.ts';
import { type AnswerSummary, questionSchema } from '../../../core/response/question.ts';
import type { ResponseProgress } from '../../../core/response/results.ts';
import { checkpointHeader } from '../../../core/solver/checkpoint.ts';
import type { LabProgress } from '../../../core/solver/lab/precision-lab.ts';
import type { PrecisionStudy } from '../../../core/solver/lab/study.ts';
import { PRECISIONS } from '../../../core/solver/precision.ts';
import type { DeviceProfile, RunRecord, RunSetup } from '../../../core/solver/run-types.ts';
import type { Frame, FrameLayout, PeakMaps } from '../../../core/solver/views.ts';
import type { Peak } from '../../../core/sweep/peaks.ts';
import { slurmSettingsSchema } from '../../../core/sweep/slurm-settings.ts';
import type { SweepOutline } from '../../../core/sweep/sweep.ts';
import type { TracePage } from '../../store/results.ts';
import type { StationTraces } from '../../store/sweep-results.ts';
import { settingsSchema } from '../settings-schema.ts';
import type {
  AppState,
  Command,
  DeviceRequest,
  Example,
  Job,
  LabJob,
  LabResults,
  LogEntry,
  Notice,
  Revision,
  RunDetails,
  SolveJob,
} from './messages.ts';
import type { Screen } from '../screens.ts';

const none = z.undefined();
const id = z.int().positive();
const index = z.int().nonnegative();
const label = z.string().max(1000);
const hash = z.hash('sha256');
const piece = z.instanceof(Uint8Array).refine((bytes) => bytes.length <= PIECE_BYTES, 'More than one piece.');
const document = z.strictObject({
  text: z.string(),
  files: z.array(z.strictObject({ path: z.string(), pieces: z.array(hash).readonly() })).readonly(),
});
/** One name within a folder. A page cannot choose a place: those come from dialogs, drops and the recent projects. */
const fileName = z.string().regex(/^(?!\.{1,2}$)[^\p{Cc}/\\:]{1,200}$/u, 'Not a plain file name.');

const samples = z.custom<Float32Array | Float64Array>(
  (value) => value instanceof Float32Array || value instanceof Float64Array,
);
const packedField = z.strictObject({
  scales: z.array(z.number()).readonly(),
  values: z.custom<Int16Array>((value) => value instanceof Int16Array),
});

/** A record made by `core/`, of which the main process reads the fields given here and only stores the rest. */
function carrying<Value>(fields: z.ZodRawShape): z.ZodType<Value, Value> {
  const shape = z.looseObject(fields);
  return z.custom<Value>((value) => shape.safeParse(value).success);
}

/** The type of something that the main process sends. Windows trust the main process, so it is not checked. */
function sent<Value>(): z.ZodType<Value, Value> {
  return z.custom<Value>();
}

const done = sent<undefined>();
const runFacts = { adapter: z.string(), elements: index, steps: index, band: z.number(), setupSeconds: z.number() };
const size = z.looseObject({ size: z.array(id) });
const errorData = carrying<ErrorData>({ name: z.string(), message: z.string() });

/** What both hidden windows need. */
const SOLVER_CALLS = {
  readMeasurement: [z.string(), sent<unknown>()],
  writeMeasurement: [z.strictObject({ key: z.string(), value: z.looseObject({}) }), done],
  getPiece: [hash, sent<Uint8Array>()],
} as const;

/**
 * All that each window may ask, as `[input, output]`, and all that it may be told.
 * The handlers' types and checks, the preload's bridge and the windows' clients are derived from this.
 */
export const TABLE = {
  ui: {
    calls: {
      start: [none, done],
      editsSaved: [none, done],
      changeSettings: [settingsSchema.partial(), done],
      measureAgain: [none, done],
      examples: [none, sent<Example[]>()],

      newProject: [none, done],
      openProject: [none, done],
      openRecent: [z.string(), done],
      openExample: [label, done],
      importFiles: [none, done],
      importModel: [z.enum(['file', 'specfem']), done],

      putPiece: [piece, sent<string>()],
      getPiece: [hash, sent<Uint8Array>()],
      newModel: [none, done],
      addModel: [z.strictObject({ name: label, document, note: label }), done],
      readModel: [id, sent<StoredDocument>()],
      saveModel: [z.strictObject({ session: id, id, name: z.string(), document }), done],
      searchModels: [label, sent<number[]>()],
      setModelDeleted: [z.strictObject({ id, deleted: z.boolean() }), done],
      history: [id, sent<Revision[]>()],
      readRevision: [id, sent<StoredDocument>()],
      restoreRevision: [id, done],

      queueRun: [id, sent<number>()],
      queueSolve: [z.strictObject({ id, question: questionSchema }), sent<number>()],
      queueVariant: [z.strictObject({ of: id, document, note: label }), sent<number>()],
      setPaused: [z.boolean(), done],
      cancelRun: [id, done],
      resumeRun: [id, done],
      checkpointStep: [id, sent<number | undefined>()],
      setRunDeleted: [z.strictObject({ id, deleted: z.boolean() }), done],
      runDocument: [id, sent<StoredDocument>()],
      runDetails: [id, sent<RunDetails | undefined>()],
      runLog: [id, sent<LogEntry[]>()],
      traceCursors: [z.strictObject({ id, cursor: index }), sent<number[]>()],
      tracePage: [z.strictObject({ id, cursor: index }), sent<TracePage>()],
      peakMaps: [id, sent<PeakMaps | undefined>()],
      answerPiece: [z.strictObject({ id, index }), sent<Uint8Array | undefined>()],
      frameCount: [id, sent<number>()],
      frame: [z.strictObject({ id, index }), sent<Frame | undefined>()],
      clearFrames: [none, done],

      queueSweep: [z.strictObject({ modelId: id, document }), sent<number>()],
      sweepOutline: [id, sent<SweepOutline>()],
      stationPeaks: [id, sent<Peak[]>()],
      stationTraces: [
        z.strictObject({ id, station: z.string(), quantity: z.enum(QUANTITIES) }),
        sent<StationTraces | undefined>(),
      ],
      importSweep: [none, done],

      /** These give nothing if they are cancelled. */
      studyPrecisions: [
        z.strictObject({
          document,
          reference: z.enum(['double', 'single']).optional(),
          modes: z.array(z.enum(PRECISIONS)),
        }),
        sent<PrecisionStudy | undefined>(),
      ],
      benchmark: [z.strictObject({ document: document.optional() }), sent<LabResults['benchmark'] | undefined>()],
      cancelStudy: [none, done],

      pickFile: [none, sent<StoredDocument | undefined>()],
      beginExport: [z.strictObject({ kind: z.enum(['file', 'folder']), name: fileName }), sent<number | undefined>()],
      appendToExport: [z.strictObject({ id, name: fileName.optional(), piece }), done],
      appendTraces: [
        z.strictObject({ id, runId: id, formats: z.array(z.enum(RUN_FORMATS)).min(1), choice: traceChoice }),
        sent<string[]>(),
      ],
      appendDeck: [z.strictObject({ id, document }), sent<string[]>()],
      appendSweep: [z.strictObject({ id, runId: id }), sent<string[]>()],
      appendSlurmJob: [z.strictObject({ id, document, settings: slurmSettingsSchema }), done],
      finishExport: [id, sent<string>()],
      showExport: [id, done],
      abandonExport: [id, done],
    },
    events: {
      state: sent<Partial<AppState>>(),
      command: sent<Command>(),
      notice: sent<Notice>(),
      showModel: sent<number>(),
      showScreen: sent<Screen>(),
      showRun: sent<number>(),
      /** Runs that a crash cut short. */
      offerResume: sent<number[]>(),
      /** Files that were dropped or chosen, for the window to preview. The text is empty. */
      offerFiles: sent<StoredDocument>(),
      /** Answered with `editsSaved`, before a project is closed or copied. */
      saveEdits: done,
    },
  },
  engine: {
    calls: {
      start: [none, sent<DeviceRequest>()],
      ready: [
        z.union([
          z.strictObject({ error: errorData }),
          carrying<{ value: DeviceProfile }>({ value: z.looseObject({ adapter: z.string() }) }),
        ]),
        done,
      ],
      measured: [carrying<DeviceProfile>({ adapter: z.string() }), done],
      ...SOLVER_CALLS,
      beginCheckpoint: [checkpointHeader, done],
      addToCheckpoint: [piece, done],
      commitCheckpoint: [none, done],
      readCheckpoint: [none, sent<Uint8Array>()],
      log: [z.string(), done],
      setup: [
        z.strictObject({
          setup: carrying<RunSetup>(runFacts),
          header: carrying<TraceHeader>({ sampleCount: index, stations: z.array(z.unknown()) }),
          layout: carrying<FrameLayout>({ surface: size, volume: size }).optional(),
        }),
        done,
      ],
      progress: [
        z.strictObject({ step: index, steps: index, secondsElapsed: z.number(), secondsRemaining: z.number() }),
        done,
      ],
      traces: [
        z.strictObject({ firstSample: index, sampleCount: index, data: z.partialRecord(z.enum(QUANTITIES), samples) }),
        done,
      ],
      frame: [z.strictObject({ index, time: z.number(), surface: packedField, volume: packedField }), done],
      peaks: [carrying<PeakMaps>({ band: z.number(), velocity: samples, acceleration: samples }), done],
      finished: [
        z.union([
          z.strictObject({ error: errorData }),
          carrying<{ value: RunRecord }>({
            value: z.looseObject({ ...runFacts, status: z.enum(['done', 'cancelled', 'failed']) }),
          }),
        ]),
        done,
      ],
      solving: [carrying<ResponseProgress>({ stage: z.string() }), done],
      answerPiece: [z.strictObject({ index, piece }), done],
      solved: [
        z.union([
          z.strictObject({ error: errorData }),
          carrying<{ value: AnswerSummary }>({ value: z.looseObject({ status: z.enum(['done', 'stalled']) }) }),
        ]),
        done,
      ],
    },
    events: { run: sent<Job>(), solve: sent<SolveJob>(), setPaused: sent<boolean>(), cancel: done },
  },
  lab: {
    calls: {
      start: [none, sent<LabJob & DeviceRequest>()],
      ...SOLVER_CALLS,
      progress: [carrying<LabProgress>({ step: index, steps: index, mode: index, modes: index }), done],
      finished: [
        z.union([
          z.strictObject({ error: errorData }),
          carrying<{ value: LabResults[keyof LabResults] }>({
            value: z.union([
              z.looseObject({ modes: z.array(z.unknown()) }),
              z.looseObject({ results: z.array(z.unknown()) }),
            ]),
          }),
        ]),
        done,
      ],
    },
    events: {},
  },
} as const;

export type Role = keyof typeof TABLE;

type Calls<R extends Role> = (typeof TABLE)[R]['calls'];
type Part<Entry, Index extends 0 | 1> = Entry extends readonly [z.ZodType, z.ZodType] ? z.output<Entry[Index]> : never;
type Arguments<Input> = [Input] extends [undefined] ? [] : [input: Input];
type Result<Entry> = [Part<Entry, 1>] extends [undefined] ? void : Part<Entry, 1>;

export type Events<R extends Role> = {
  [Name in keyof (typeof TABLE)[R]['events']]: z.output<(typeof TABLE)[R]['events'][Name]>;
};

export type Handlers<R extends Role> = {
  [Name in keyof Calls<R>]: (
    input: Part<Calls<R>[Name], 0>,
  ) => Result<Calls<R>[Name]> | Promise<Result<Calls<R>[Name]>>;
};

/** The handlers of some of the window's calls. */
export type UiHandlers<Name extends keyof Calls<'ui'>> = Pick<Handlers<'ui'>, Name>;

export type Client<R extends Role> = {
  [Name in keyof Calls<R>]: (...input: Arguments<Part<Calls<R>[Name], 0>>) => Promise<Result<Calls<R>[Name]>>;
} & { on<Name extends keyof Events<R>>(name: Name, listener: (payload: Events<R>[Name]) => void): void };

/** What the preload gives a page. It passes outcomes, because the context bridge strips an error of its fields. */
export interface Bridge {
  readonly calls: Readonly<Record<string, (input: unknown) => Promise<Outcome<unknown>>>>;
  /** Calls `tracePage`, and posts `{ ticket, outcome }` to the page. */
  readonly postTracePage: (input: unknown, ticket: string) => Promise<void>;
  readonly events: Readonly<Record<string, (listener: (payload: unknown) => void) => void>>;
}

export function channelOf(role: Role, name: string): string {
  return `${role}:${name}`;
}

/** Used by the preload alone, and not offered to pages. */
export const DROP_CHANNEL = 'drop';
export const PORT_CHANNEL = 'port';
