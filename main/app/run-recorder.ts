import { errorData } from '../../core/model/error-data.ts';
import { describeProblem } from '../../core/model/input-error.ts';
import type { CheckpointSink, SavedCheckpoint } from '../../core/solver/checkpoint.ts';
import type { Progress, RunObserver } from '../../core/solver/run-types.ts';
import type { FrameLayout } from '../../core/solver/views.ts';
import type { Project } from '../store/project.ts';
import type { ActiveRun } from './ipc/messages.ts';

type Outputs = Required<Omit<RunObserver, 'onProgress' | 'onTrouble' | 'onEnergy'>> & {
  onProgress(progress: Progress): void;
};

/** The main process's end of a job. */
export interface JobObserver extends Outputs {
  readonly checkpoint: CheckpointSink;
  readonly resume?: SavedCheckpoint;
}

interface RecorderHost {
  /** For all the project's runs. */
  readonly frameBudgetBytes: number;
  onSetup(): void;
  onActivity(changes: Partial<ActiveRun>): void;
}

/** Writes a run's outputs into its project as they come. */
export function recordInto({ runs, results, frames }: Project, runId: number, host: RecorderHost): Outputs {
  const { cacheKey } = runs.summary(runId);
  let frameLayout: FrameLayout | undefined;
  /** Frames are a cache, so trouble with them costs the frames and not the run. */
  const giveUpFrames = (error: unknown): void => {
    frameLayout = undefined;
    runs.addToLog(runId, `No more frames will be kept: ${errorData(error).message}`);
  };
  return {
    onLog: (message) => runs.addToLog(runId, message),
    onSetup: async (setup, header, layout) => {
      runs.saveSetup(runId, setup, header, layout);
      const { resumedAt, warnings } = setup;
      if (resumedAt) runs.addToLog(runId, `Going on from the checkpoint at step ${resumedAt.step}.`);
      else for (const warning of warnings) runs.addToLog(runId, `Warning: ${describeProblem(warning)}`);
      host.onSetup();
      frameLayout = layout;
      // Frames of an earlier try may be laid out for another budget.
      if (!resumedAt) await frames.clear(cacheKey).catch(giveUpFrames);
      if (layout)
        await frames
          .trim(host.frameBudgetBytes - layout.frameCount * layout.bytesPerFrame, cacheKey)
          .catch(giveUpFrames);
    },
    onProgress: (progress) => host.onActivity({ progress }),
    onTraces: async (chunk) => {
      await results.addTraces(runId, chunk);
      host.onActivity({ samplesReady: runs.summary(runId).samplesReady });
    },
    onFrame: async (frame) => {
      if (!frameLayout) return;
      await frames
        .write(cacheKey, frameLayout, frame)
        .then(() => host.onActivity({ framesReady: frame.index + 1 }), giveUpFrames);
    },
    onPeaks: (maps) => results.savePeaks(runId, maps),
  };
}
