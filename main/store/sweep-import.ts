import type { ModelDocument } from '../../core/formats/model-file.ts';
import type { StoredDocument } from '../../core/formats/stored-document.ts';
import type { SweepRun } from '../../core/sweep/sweep.ts';
import { readWholeRun } from '../io/stored-traces.ts';
import type { SweepFolder } from '../io/sweep-folder.ts';
import type { Project } from './project.ts';

export interface SweepImport {
  readonly id: number;
  /** The runs whose results have now come in, and those that the project still lacks. */
  readonly added: number;
  readonly lacking: number;
}

/** Brings a folder's sweep into a project. The same folder again adds only the runs that have been done since. */
export async function importSweep(project: Project, folder: SweepFolder): Promise<SweepImport> {
  const { runs, sweeps } = project;
  const origin = [folder.manifest.id, ...folder.manifest.runs.map(({ hash }) => hash)].join();
  const id = sweeps.findImported(origin) ?? (await addSweep(project, folder, origin));
  const members = sweeps.members(id);
  let added = 0;
  for (const run of folder.manifest.runs) {
    const member = members[run.number - 1];
    if (['done', 'queued', 'running'].includes(runs.summary(member).status)) continue;
    const { status, error } = folder.stateOf(run);
    if (status === 'failed') runs.setStatus(member, 'failed', error ?? 'It failed where it was run.');
    if (status !== 'done') continue;
    await addResults(project, member, folder, run);
    added++;
  }
  return { id, added, lacking: members.length - (runs.summary(id).tally?.done ?? 0) };
}

async function addSweep(project: Project, folder: SweepFolder, origin: string): Promise<number> {
  const { manifest: outline } = folder;
  const store = (document: ModelDocument): Promise<StoredDocument> => project.transfer.store(document);
  const documents: StoredDocument[] = [];
  for (const run of outline.runs) documents.push(await store(await folder.document(run)));
  const source = await folder.source();
  const modelId = await project.findOrAddModel(outline.name, source);
  return project.sweeps.create({ modelId, document: await store(source), outline, documents, origin });
}

async function addResults({ runs, results }: Project, id: number, folder: SweepFolder, run: SweepRun): Promise<void> {
  const { record, header, chunk } = await readWholeRun(folder.runPath(run));
  const { status, error, version, stepsDone, loopSeconds, checkpointSeconds, model, resumedAt, ...setup } = record;
  try {
    runs.saveSetup(id, setup, header);
    await results.addTraces(id, chunk);
    runs.addToLog(id, 'Imported from the folder of its sweep.');
    runs.finish(id, record);
  } catch (error) {
    runs.setStatus(id, 'interrupted');
    throw error;
  }
}
