// The library's public face. All else in core/ is free to change.
export type { ExportedRun } from './formats/exported-run.ts';
export { readModel, writeModel, type ModelDocument } from './formats/model-file.ts';
export { readDeck } from './formats/specfem/deck.ts';
export { chooseTraces, type TraceChoice } from './formats/trace-choice.ts';
export { readTraces, TRACE_FORMATS, type TraceFormat } from './formats/trace-formats.ts';
export { writeTraces } from './formats/write-traces.ts';
export { describeProblem, InputError, type Problem } from './model/input-error.ts';
export type { Model, ModelInput } from './model/schema.ts';
export { emptyTraceSet, insertChunk, traceOf, type TraceSet } from './model/traces.ts';
export { validateModel } from './model/validate.ts';
export { misfit, resample } from './signal/misfit.ts';
export { BackendError, openBackend, type Backend } from './solver/backend.ts';
export { profileDevice } from './solver/benchmark.ts';
export { planRun, type Plan } from './solver/plan.ts';
export type { RunOptions, RunRecord } from './solver/run-types.ts';
export { checkModel, runModel } from './solver/run.ts';
export { VERSION } from './version.ts';
