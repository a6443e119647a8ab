import type { UiHandlers } from '../ipc/table.ts';
import type { ProjectActions } from '../project-actions.ts';
import type { Workspace } from '../workspace.ts';

type Calls =
  | 'putPiece'
  | 'getPiece'
  | 'newModel'
  | 'addModel'
  | 'readModel'
  | 'saveModel'
  | 'searchModels'
  | 'setModelDeleted'
  | 'history'
  | 'readRevision'
  | 'restoreRevision';

export function modelHandlers(workspace: Workspace, actions: ProjectActions): UiHandlers<Calls> {
  return {
    putPiece: (bytes) => workspace.project.documents.put(bytes),
    getPiece: (hash) => workspace.project.documents.get(hash),
    newModel: () => actions.newModel(),
    addModel: ({ name, document, note }) => actions.addModel(name, document, note),
    readModel: (id) => workspace.project.models.read(id),
    saveModel: ({ session, id, name, document }) => {
      if (session !== workspace.current.session) throw new Error('The project of this model has been closed.');
      const { project, unsaved } = workspace.current;
      unsaved.set(id, { name, document });
      project.models.save(id, name, document);
      unsaved.delete(id);
      workspace.publishProject();
    },
    searchModels: (words) => workspace.project.models.search(words),
    setModelDeleted: ({ id, deleted }) => {
      const { project, queue } = workspace.current;
      for (const run of project.runs.list()) if (deleted && run.modelId === id && !run.member) queue.cancel(run.id);
      project.models.setDeleted(id, deleted);
      workspace.publishProject();
    },
    history: (id) => workspace.project.models.history(id),
    readRevision: (id) => workspace.project.models.readRevision(id),
    restoreRevision: (id) => {
      workspace.project.models.restore(id);
      workspace.publishProject();
    },
  };
}
