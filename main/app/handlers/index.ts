import { listExamples } from '../examples.ts';
import { Exports } from '../exports.ts';
import type { Handlers } from '../ipc/table.ts';
import type { ProjectActions } from '../project-actions.ts';
import type { Workspace } from '../workspace.ts';
import { fileHandlers } from './files.ts';
import { modelHandlers } from './models.ts';
import { runHandlers } from './runs.ts';
import { sweepHandlers } from './sweeps.ts';

/** Everything that the window can ask of the main process. */
export function uiHandlers(workspace: Workspace, actions: ProjectActions): Handlers<'ui'> {
  const exports = new Exports();
  return {
    start: () => {
      workspace.ui.pageStarted(workspace.state);
      workspace.publishFrameBytes();
      workspace.connectWindows();
    },
    editsSaved: () => workspace.ui.editsSaved(),
    changeSettings: (changes) => workspace.changeSettings(changes),
    measureAgain: () => workspace.engine.measureAgain(),
    studyPrecisions: (job) => workspace.lab.perform({ kind: 'study', ...job }),
    benchmark: (job) => workspace.lab.perform({ kind: 'benchmark', ...job }),
    cancelStudy: () => workspace.lab.cancel(),
    examples: listExamples,
    newProject: () => actions.newProject(),
    openProject: () => actions.openProject(),
    openRecent: async (path) => {
      if (!workspace.preferences.values.recent.includes(path)) throw new RangeError('That is not a recent project.');
      await actions.openPaths([path]);
    },
    openExample: (id) => (workspace.path ? actions.addExample(id) : actions.openExample(id)),
    importFiles: () => actions.importFiles(),
    importModel: (kind) => actions.importModel(kind),
    ...modelHandlers(workspace, actions),
    ...runHandlers(workspace),
    ...fileHandlers(workspace, exports),
    ...sweepHandlers(workspace, actions, exports),
  };
}
