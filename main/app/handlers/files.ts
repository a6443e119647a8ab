import { shell } from 'electron';
import { readFile, stat } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import { InputError } from '../../../core/model/input-error.ts';
import { LIMITS } from '../../../core/model/limits.ts';
import type { Exports } from '../exports.ts';
import { inWorker } from '../file-tasks.ts';
import type { UiHandlers } from '../ipc/table.ts';
import type { Workspace } from '../workspace.ts';

type Calls =
  | 'pickFile'
  | 'beginExport'
  | 'appendToExport'
  | 'appendTraces'
  | 'appendDeck'
  | 'finishExport'
  | 'showExport'
  | 'abandonExport';

export function fileHandlers(workspace: Workspace, exports: Exports): UiHandlers<Calls> {
  const { ui } = workspace;
  return {
    pickFile: async () => {
      const path = await ui.askToOpen({ title: 'Add a file to the model', properties: ['openFile'] });
      if (!path) return undefined;
      if ((await stat(path)).size > LIMITS.namedFileBytes) {
        const message = `It is larger than the limit of ${LIMITS.namedFileBytes / 2 ** 20} MB.`;
        throw new InputError({ file: path, message, remedy: 'Crop or thin it.' });
      }
      const files = new Map([[basename(path), await readFile(path)]]);
      return workspace.project.transfer.store({ text: '', files });
    },
    beginExport: async ({ kind, name }) => {
      if (kind === 'folder') {
        const title = `Choose where to put the folder "${name}"`;
        const parent = await ui.askToOpen({
          title,
          buttonLabel: 'Export here',
          properties: ['openDirectory', 'createDirectory'],
        });
        return parent === undefined ? undefined : exports.beginFolder(parent, name);
      }
      const extension = extname(name).slice(1);
      const path = await ui.askToSave('Export', name, [{ name: extension.toUpperCase(), extensions: [extension] }]);
      return path === undefined ? undefined : exports.beginFile(path);
    },
    appendToExport: ({ id, name, piece }) => exports.append(id, name, piece),
    appendTraces: async ({ id, runId, formats, choice }) => {
      const { results, runs, transfer, path } = workspace.project;
      const traces = await results.traces(runId);
      const document = await transfer.load(runs.document(runId));
      const { setup, record } = runs.details(runId) ?? {};
      const layout = runs.frameLayout(runId);
      const task = {
        folder: exports.folderOf(id),
        formats,
        choice,
        traces,
        sources: setup?.sources ?? [],
        document,
        record,
        peaks: results.peaks(runId),
        frames: layout && { project: path, key: runs.summary(runId).cacheKey, layout },
      };
      return inWorker(
        'exportRun',
        task,
        Object.values(traces.data).map(({ buffer }) => buffer as ArrayBuffer),
      );
    },
    appendDeck: async ({ id, document }) =>
      inWorker('exportDeck', {
        folder: exports.folderOf(id),
        document: await workspace.project.transfer.load(document),
      }),
    finishExport: (id) => exports.finish(id),
    showExport: (id) => shell.showItemInFolder(exports.pathOf(id)),
    abandonExport: (id) => exports.abandon(id),
  };
}
