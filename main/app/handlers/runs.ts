import type { UiHandlers } from '../ipc/table.ts';
import type { Workspace } from '../workspace.ts';

type Calls =
  | 'queueRun'
  | 'queueSolve'
  | 'queueVariant'
  | 'setPaused'
  | 'cancelRun'
  | 'resumeRun'
  | 'checkpointStep'
  | 'setRunDeleted'
  | 'runDocument'
  | 'runDetails'
  | 'runLog'
  | 'traceCursors'
  | 'tracePage'
  | 'peakMaps'
  | 'answerPiece'
  | 'frameCount'
  | 'frame'
  | 'clearFrames';

export function runHandlers(workspace: Workspace): UiHandlers<Calls> {
  const enqueue = (runId: number): number => {
    workspace.current.queue.add(runId);
    return runId;
  };
  return {
    queueRun: (modelId) => enqueue(workspace.project.runs.create(modelId)),
    queueSolve: ({ id, question }) => enqueue(workspace.project.runs.create(id, question)),
    queueVariant: (variant) => enqueue(workspace.project.runs.createVariant(variant)),
    setPaused: (paused) => workspace.current.queue.setPaused(paused),
    cancelRun: (id) => workspace.current.queue.cancel(id),
    resumeRun: (id) => workspace.current.queue.resume(id),
    checkpointStep: (id) => workspace.current.queue.checkpointStep(id),
    setRunDeleted: ({ id, deleted }) => {
      if (deleted) workspace.current.queue.cancel(id);
      workspace.project.runs.setDeleted(id, deleted);
      workspace.publishProject();
    },
    runDocument: (id) => workspace.project.runs.document(id),
    runDetails: (id) => workspace.project.runs.details(id),
    runLog: (id) => workspace.project.runs.log(id),
    traceCursors: ({ id, cursor }) => workspace.project.results.traceCursors(id, cursor),
    tracePage: ({ id, cursor }) => workspace.project.results.tracePage(id, cursor),
    peakMaps: (id) => workspace.project.results.peaks(id),
    answerPiece: ({ id, index }) => workspace.project.answers.piece(id, index),
    frameCount: (id) => {
      const { runs, frames } = workspace.project;
      const layout = runs.frameLayout(id);
      return layout ? frames.count(runs.summary(id).cacheKey, layout) : 0;
    },
    frame: ({ id, index }) => {
      const { runs, frames } = workspace.project;
      const layout = runs.frameLayout(id);
      return layout && frames.read(runs.summary(id).cacheKey, layout, index);
    },
    clearFrames: () => workspace.trimFrames(0),
  };
}
