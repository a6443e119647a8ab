import { InputError } from '../../../core/model/input-error.ts';
import { listOf } from '../../../core/model/wording.ts';
import { analyse } from '../editor/analysis.ts';
import type { ShownRun } from '../../../core/seismograms/shown-run.ts';
import { main } from '../state/main-process.ts';
import { notices } from '../state/notices.svelte.ts';
import type { Workbench } from '../state/workbench.svelte.ts';
import { refine, refineStatic } from './finer.ts';

export async function runModel(workbench: Workbench): Promise<void> {
  const { model } = workbench;
  if (!model) return;
  const { problems } = analyse(model.document, workbench.device());
  if (problems.length > 0) throw new InputError(problems);
  await model.save();
  await workbench.showRun(await main.queueRun(model.id));
}

/** Runs the chosen run's own model again, whatever has been edited since. */
export async function runAgain(workbench: Workbench, of: number): Promise<void> {
  const document = await main.runDocument(of);
  await workbench.showRun(await main.queueVariant({ of, document, note: `repeat of ${of}` }));
}

export async function resumeRuns(workbench: Workbench, ids: readonly number[]): Promise<void> {
  for (const id of ids) await main.resumeRun(id);
  await workbench.showRun(ids[0]);
}

export function offerResume(workbench: Workbench, ids: readonly number[]): void {
  const which = ids.length === 1 ? `Run ${ids[0]} was` : `Runs ${listOf(ids.map(String), 'and')} were`;
  const action = { label: 'Resume', act: (): Promise<void> => resumeRuns(workbench, ids) };
  notices.add({ kind: 'warning', message: `${which} under way when Lobatto stopped unexpectedly.`, action });
}

export async function rerunFiner(workbench: Workbench): Promise<void> {
  const { run, transfer } = workbench;
  if (!run) return;
  if (workbench.summaryOf(run.id)?.tally)
    throw new InputError({ message: 'A sweep is not rerun as a whole.', remedy: 'Open one of its runs first.' });
  const isStatic = workbench.summaryOf(run.id)?.question?.kind === 'static';
  const document = await transfer.store((isStatic ? refineStatic : refine)(run.document));
  const id = await main.queueVariant({ of: run.id, document, note: `finer than ${run.id}` });
  await workbench.showRun(id);
  if (workbench.runId === id) workbench.overlayId = run.id;
}

export async function deleteRun(workbench: Workbench, id: number): Promise<void> {
  const sweep = workbench.summaryOf(id)?.member?.of;
  if (sweep)
    throw new InputError({ message: `Run ${id} is part of a sweep.`, remedy: `Delete run ${sweep} as a whole.` });
  await main.setRunDeleted({ id, deleted: true });
  const undo = async (): Promise<void> => {
    await main.setRunDeleted({ id, deleted: false });
    await workbench.chooseRun(id);
  };
  notices.add({ kind: 'info', message: `Deleted run ${id}.`, action: { label: 'Undo', act: undo } });
}

export async function togglePause({ active }: Workbench): Promise<void> {
  if (active) await main.setPaused(active.phase !== 'paused');
}

/** Another run's traces, to lay over those on show. */
export async function loadOverlay(workbench: Workbench, id: number): Promise<ShownRun> {
  const run = await workbench.openRun(id);
  const summary = workbench.summaryOf(id);
  if (summary) await run.catchUp(summary);
  if (!run.shown) throw new Error(`Run ${id} has no traces.`);
  return run.shown;
}

export function exportName(workbench: Workbench): string {
  return `${workbench.run?.model.name} run ${workbench.run?.id}`;
}
