import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { ExportedRun } from '../../core/formats/exported-run.ts';
import { locateProblems, readModel, type ModelDocument } from '../../core/formats/model-file.ts';
import { packData, unpackData } from '../../core/formats/packed-data.ts';
import { piecesOf } from '../../core/formats/pieces.ts';
import { InputError } from '../../core/model/input-error.ts';
import type { Model } from '../../core/model/schema.ts';
import { type Answer, type Question, summarise } from '../../core/response/question.ts';
import type { RunRecord } from '../../core/solver/run-types.ts';
import type { LoadedInput } from '../io/load-input.ts';
import type { Wavefield } from '../io/run-files.ts';
import type { SweepFolder } from '../io/sweep-folder.ts';
import { Project } from '../store/project.ts';
import { importSweep } from '../store/sweep-import.ts';
import { isProjectPath } from './input.ts';
import type { TraceStream } from './recording.ts';
import type { RunOutcome } from './simulate.ts';
import { requireWritable } from './writable.ts';

export async function loadProjectModel(path: string, wanted: string | undefined): Promise<LoadedInput> {
  const project = new Project(path);
  try {
    const { id, name } = chooseModel(project, path, wanted);
    const document = await project.loadModel(id);
    const label = `${path} (${name})`;
    const model = readModel(document, label);
    return {
      kind: 'model',
      model,
      document,
      warnings: [],
      locate: (problems) => locateProblems(problems, document.text, label, model),
    };
  } finally {
    project.close();
  }
}

/** Names need not be unique in a project, so a model's number serves as well. */
function chooseModel(project: Project, file: string, wanted: string | undefined): { id: number; name: string } {
  const models = project.models.list().filter(({ deleted }) => !deleted);
  const named = models.filter(({ name }) => wanted === undefined || name === wanted);
  const matches = named.length > 0 ? named : models.filter(({ id }) => String(id) === wanted);
  if (matches.length === 1) return matches[0];
  if (models.length === 0) {
    throw new InputError({ file, message: 'The project holds no model.', remedy: 'Add one in the app.' });
  }
  const which = wanted === undefined ? '' : ` named "${wanted}"`;
  const choices = models.map(({ id, name }) => `"${name}" (${id})`).join(', ');
  throw new InputError({
    file,
    message: `The project holds ${matches.length === 0 ? 'no model' : `${matches.length} models`}${which}.`,
    remedy: `Give --model the name or number of one of these: ${choices}.`,
  });
}

/** The run with this number, or else the latest, if it is done. */
function finishedRun(project: Project, wanted: number | undefined): { id: number; record: RunRecord } {
  const done = project.runs
    .list()
    .filter(({ status, question, tally }) => status === 'done' && !question && !tally)
    .map(({ id }) => id);
  const id = wanted ?? Math.max(...done);
  const record = done.includes(id) ? project.runs.details(id)?.record : undefined;
  if (record) return { id, record };
  const remedy = done.length ? `Give --run one of ${done.join(', ')}.` : 'Run a model.';
  throw new InputError({
    file: project.path,
    message: `The project holds no finished run${wanted ? ` ${wanted}` : ''}.`,
    remedy,
  });
}

export async function loadProjectRun(file: string, wanted: number | undefined): Promise<ExportedRun> {
  const project = new Project(file);
  try {
    const { id, record } = finishedRun(project, wanted);
    if (record.receivers.length === 0)
      throw new InputError({ file, message: `Run ${id} has no receivers.`, remedy: 'Add some, and run it again.' });
    return {
      traces: await project.results.traces(id),
      model: record.model,
      sources: record.sources,
      band: record.band,
    };
  } finally {
    project.close();
  }
}

export async function loadProjectWavefield(file: string, wanted: number | undefined): Promise<Wavefield> {
  const project = new Project(file);
  try {
    const { runs, frames, results, transfer } = project;
    const { id } = finishedRun(project, wanted);
    const [layout, { cacheKey }] = [runs.frameLayout(id), runs.summary(id)];
    const model = readModel(await transfer.load(runs.document(id)), `${file} (run ${id})`);
    return {
      model,
      layout,
      frame: layout && ((index) => frames.read(cacheKey, layout, index)),
      peaks: results.peaks(id),
    };
  } finally {
    project.close();
  }
}

/** Nothing unless that run is a static or harmonic solve with a result. */
export async function loadProjectAnswer(
  file: string,
  id: number,
): Promise<{ model: Model; answer: Answer } | undefined> {
  const project = new Project(file);
  try {
    const { runs, answers, transfer } = project;
    if (!runs.list().find((run) => run.id === id)?.answer) return undefined;
    return {
      model: readModel(await transfer.load(runs.document(id)), `${file} (run ${id})`),
      answer: (await unpackData((position) => answers.piece(id, position))) as Answer,
    };
  } finally {
    project.close();
  }
}

/** Refuses, before the run, a project that could not take it afterwards. */
export function checkSaveTarget(path: string): void {
  if (!isProjectPath(path)) {
    throw new InputError({ file: path, message: '--save needs a project.', remedy: 'End the name with .lobatto.' });
  }
  requireWritable(path, 'file', '--save');
  if (!existsSync(path)) return;
  const project = new Project(path, { create: true });
  try {
    project.requireWritable();
  } finally {
    project.close();
  }
}

/** The project is made if need be. */
async function saveInto(path: string, save: (project: Project) => Promise<unknown>): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const project = new Project(path, { create: true });
  try {
    await save(project);
  } finally {
    project.close();
  }
}

/** Adds a run to a project, under the model that has exactly this text, or else under a new one. */
export async function saveRun(
  path: string,
  document: ModelDocument,
  { record, peaks }: RunOutcome,
  { header, chunks }: TraceStream,
): Promise<void> {
  await saveInto(path, async (project) => {
    const { status, error, version, deviceLost, stepsDone, loopSeconds, checkpointSeconds, model, ...setup } = record;
    const run = project.runs.create(await project.findOrAddModel(model.name, document));
    project.runs.saveSetup(run, setup, header);
    for (const chunk of chunks) await project.results.addTraces(run, chunk);
    if (peaks) project.results.savePeaks(run, peaks);
    project.runs.addToLog(run, 'Run from the command line.');
    project.runs.finish(run, record);
  });
}

/** Likewise for a static or harmonic solve. */
export async function saveAnswer(
  path: string,
  document: ModelDocument,
  question: Question,
  answer: Answer,
): Promise<void> {
  await saveInto(path, async (project) => {
    const run = project.runs.create(await project.findOrAddModel(answer.name, document), question);
    for (const [position, piece] of [...piecesOf(packData(answer))].entries())
      project.answers.addPiece(run, position, piece);
    project.runs.addToLog(run, 'Solved from the command line.');
    project.answers.finish(run, summarise(answer));
  });
}

export async function saveSweep(path: string, folder: SweepFolder): Promise<void> {
  await saveInto(path, (project) => importSweep(project, folder));
}
