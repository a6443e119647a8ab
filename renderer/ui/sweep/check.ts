import type { ModelDocument } from '../../../core/formats/model-file.ts';
import type { Problem } from '../../../core/model/input-error.ts';
import type { DeviceProfile } from '../../../core/solver/run-types.ts';
import type { SweepCost } from '../../../core/sweep/cost.ts';
import type { PlannedRun } from '../../../core/sweep/expand.ts';

/** A pause in the typing. */
const REST_MS = 300;

export interface SweepQuestion {
  readonly document: ModelDocument;
  readonly device: DeviceProfile | undefined;
}

export interface SweepCheck {
  /** Absent if there are problems. */
  readonly planned?: {
    readonly runs: readonly Omit<PlannedRun, 'text'>[];
    readonly cost: SweepCost;
    readonly warnings: readonly Problem[];
  };
  readonly problems: readonly Problem[];
}

/** For an effect: plans every run of a sweep, and gives the way to take both the question and the answer back. */
export function checkSweep(question: SweepQuestion, answer: (check: SweepCheck | undefined) => void): () => void {
  let worker: Worker | undefined;
  const timer = setTimeout(() => {
    worker = new Worker(new URL('./check-worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<SweepCheck>) => {
      worker?.terminate();
      answer(data);
    };
    worker.onerror = () =>
      answer({ problems: [{ field: ['sweep'], message: 'The runs could not be planned.', remedy: 'List fewer.' }] });
    worker.postMessage(question);
  }, REST_MS);
  return () => {
    clearTimeout(timer);
    worker?.terminate();
    answer(undefined);
  };
}
