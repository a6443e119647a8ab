import { stationTraces, storedPeaks } from '../../store/sweep-results.ts';
import type { Exports } from '../exports.ts';
import { inWorker } from '../file-tasks.ts';
import type { UiHandlers } from '../ipc/table.ts';
import type { ProjectActions } from '../project-actions.ts';
import type { Workspace } from '../workspace.ts';

type Calls =
  'queueSweep' | 'sweepOutline' | 'stationPeaks' | 'stationTraces' | 'appendSweep' | 'appendSlurmJob' | 'importSweep';

export function sweepHandlers(workspace: Workspace, actions: ProjectActions, exports: Exports): UiHandlers<Calls> {
  return {
    queueSweep: ({ modelId, document }) =>
      workspace.exclusively(async () => {
        const { project, queue } = workspace.current;
        const { outline, texts } = await inWorker('expandSweep', await project.transfer.load(document));
        const documents = texts.map((text) => ({ text, files: document.files }));
        const id = project.sweeps.create({ modelId, document, outline, documents });
        queue.resume(id);
        return id;
      }),
    sweepOutline: (id) => workspace.project.sweeps.outline(id),
    stationPeaks: (id) => storedPeaks(workspace.project, id),
    stationTraces: (query) => stationTraces(workspace.project, query),
    appendSweep: ({ id, runId }) =>
      inWorker('exportSweep', { folder: exports.folderOf(id), path: workspace.project.path, runId }),
    appendSlurmJob: async ({ id, document, settings }) =>
      inWorker('exportSlurmJob', {
        folder: exports.folderOf(id),
        document: await workspace.project.transfer.load(document),
        settings,
      }),
    importSweep: () => actions.importSweep(),
  };
}
