import type { ModelDocument } from '../../../core/formats/model-file.ts';
import type { SlurmSettings } from '../../../core/sweep/slurm-settings.ts';
import type { RunSummary } from '../../../main/app/ipc/messages.ts';
import { app } from '../state/app.svelte.ts';
import { main } from '../state/main-process.ts';
import type { Workbench } from '../state/workbench.svelte.ts';
import { saveSlurmJob, saveSweep } from './saving.ts';

export async function runSweep(workbench: Workbench): Promise<void> {
  const { model, transfer } = workbench;
  if (!model) return;
  await model.save();
  await workbench.showRun(await main.queueSweep({ modelId: model.id, document: await transfer.store(model.document) }));
}

export function offerSlurmJob({ model }: Workbench): void {
  if (model) app.dialog = 'slurm';
}

export async function exportSlurmJob(
  { transfer }: Workbench,
  name: string,
  document: ModelDocument,
  settings: SlurmSettings,
): Promise<void> {
  await saveSlurmJob(`${name} for Slurm`, await transfer.store(document), settings);
}

export function exportSweep(workbench: Workbench, { id, modelId }: RunSummary): Promise<void> {
  return saveSweep(`${workbench.modelName(modelId)} run ${id}`, id);
}
