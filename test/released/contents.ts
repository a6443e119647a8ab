import { createHash } from 'node:crypto';
import { unpackData } from '../../core/formats/packed-data.ts';
import type { Project } from '../../main/store/project.ts';

/** All that a project holds, as the app would read it, with arrays as their digests. */
export async function contentsOf({ models, runs, results, answers, sweeps, transfer }: Project) {
  const load = async (stored: Parameters<typeof transfer.load>[0]) => {
    const { text, files } = await transfer.load(stored);
    return { text: Buffer.from(text), files: Object.fromEntries(files) };
  };
  const contents = { models: [] as object[], runs: [] as object[] };
  for (const model of models.list()) {
    const history = models
      .history(model.id)
      .map(async (entry) => ({ ...entry, ...(await load(models.readRevision(entry.id))) }));
    contents.models.push({ ...model, history: await Promise.all(history) });
  }
  for (const run of runs.list()) {
    const details = runs.details(run.id);
    contents.runs.push({
      ...run,
      ...(await load(runs.document(run.id))),
      log: runs.log(run.id),
      sources: details?.record?.sources,
      traces: details && (await results.traces(run.id)),
      peaks: results.peaks(run.id),
      outline: run.tally && sweeps.outline(run.id),
      solved: run.answer && (await unpackData((position) => answers.piece(run.id, position))),
    });
  }
  return JSON.parse(JSON.stringify(contents, digestArrays));
}

function digestArrays(this: Record<string, unknown>, key: string, value: unknown) {
  const raw = this[key];
  return ArrayBuffer.isView(raw)
    ? createHash('sha256')
        .update(raw as Uint8Array)
        .digest('hex')
        .slice(0, 24)
    : value;
}
