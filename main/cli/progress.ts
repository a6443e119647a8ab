import { SingleBar } from 'cli-progress';
import { formatCount, formatSeconds } from '../../core/exports/amounts.ts';
import type { Progress } from '../../core/solver/run-types.ts';
import { say } from './terminal.ts';

export interface ProgressDisplay {
  update(progress: Progress): void;
  stop(): void;
}

/** A bar on a terminal, and occasional lines in a log. */
export function showProgress(steps: number): ProgressDisplay {
  return process.stderr.isTTY ? progressBar(steps) : progressLines();
}

function progressBar(steps: number): ProgressDisplay {
  const bar = new SingleBar({
    format: '{bar} {percentage}%  {detail}',
    barsize: 30,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(steps, 0, { detail: '' });
  return { update: (progress) => bar.update(progress.step, { detail: describe(progress) }), stop: () => bar.stop() };
}

/** The lines thin out from one in five seconds to one in five minutes, so that a day's run leaves a short log. */
export function nextLineAt(seconds: number): number {
  return seconds + Math.min(300, Math.max(5, seconds / 4));
}

function progressLines(): ProgressDisplay {
  let due = 2;
  return {
    update(progress: Progress): void {
      if (progress.secondsElapsed < due || progress.step === progress.steps) return;
      due = nextLineAt(progress.secondsElapsed);
      say(`${Math.floor((100 * progress.step) / progress.steps)}%  ${describe(progress)}`);
    },
    stop(): void {},
  };
}

function describe({ step, steps, secondsRemaining }: Progress): string {
  return `step ${formatCount(step)} of ${formatCount(steps)}, ${formatSeconds(Math.ceil(secondsRemaining) || 1)} left`;
}
