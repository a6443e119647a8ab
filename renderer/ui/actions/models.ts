import type { ModelDocument } from '../../../core/formats/model-file.ts';
import { applyChanges, set } from '../editor/document/changes.ts';
import { main } from '../state/main-process.ts';
import { notices } from '../state/notices.svelte.ts';
import type { Workbench } from '../state/workbench.svelte.ts';
import type { NamedBytes } from './file-names.ts';
import { portableModel } from './portable-model.ts';
import { saveDeck, saveFile, saveFolder } from './saving.ts';

/** Always a new object, so that it is saved even if the text is not YAML and cannot take the name. */
function named(document: ModelDocument, name: string): ModelDocument {
  return { ...applyChanges(document, [set(['name'], name)]) };
}

export async function renameModel({ model }: Workbench, name: string): Promise<void> {
  if (!model || !name.trim() || name === model.name) return;
  model.change(named(model.document, name.trim()), name.trim());
  await model.save();
}

/** Adds a document as a new model, under a name that no other has. */
export async function addCopy(
  workbench: Workbench,
  stem: string,
  original: ModelDocument,
  note: string,
): Promise<void> {
  const taken = new Set(workbench.models.map(({ name }) => name));
  let name = stem;
  for (let copy = 2; taken.has(name); copy++) name = `${stem} ${copy}`;
  await main.addModel({ name, note, document: await workbench.transfer.store(named(original, name)) });
}

export async function duplicateModel(workbench: Workbench): Promise<void> {
  const { model } = workbench;
  if (model) await addCopy(workbench, `${model.name} copy`, model.document, 'Duplicated');
}

export async function deleteModel(workbench: Workbench): Promise<void> {
  const { model, runsOfModel } = workbench;
  if (!model) return;
  await model.save();
  await main.setModelDeleted({ id: model.id, deleted: true });
  const message = `Deleted “${model.name}”${runsOfModel.length > 0 ? ' and its runs' : ''}.`;
  notices.add({ kind: 'info', message, action: { label: 'Undo', act: () => restoreModel(workbench, model.id) } });
}

export async function restoreModel(workbench: Workbench, id: number): Promise<void> {
  await main.setModelDeleted({ id, deleted: false });
  await workbench.chooseModel(id);
}

export async function exportModel({ model }: Workbench): Promise<void> {
  if (!model) return;
  const files = portableModel(model.name, model.document);
  await (files.length === 1 ? saveFile(files[0].name, files[0].bytes) : saveFolder(model.name, files));
}

export async function exportDeck({ model, transfer }: Workbench): Promise<void> {
  if (model) await saveDeck(`${model.name} for SPECFEM3D`, await transfer.store(model.document));
}

export async function pickFile({ transfer }: Workbench): Promise<NamedBytes | undefined> {
  const picked = await main.pickFile();
  if (!picked) return undefined;
  const [[name, bytes]] = (await transfer.load(picked)).files;
  return { name, bytes };
}
