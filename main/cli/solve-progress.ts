import { formatCount } from '../../core/exports/amounts.ts';
import { residualText } from '../../core/response/question.ts';
import type { ResponseProgress } from '../../core/response/results.ts';
import { nextLineAt } from './progress.ts';
import { say } from './terminal.ts';

const REDRAW_SECONDS = 0.1;
const CLEAR_LINE = '\r\x1b[K';

function describe({ convergence, share }: ResponseProgress): string | undefined {
  if (!convergence) return share === undefined ? undefined : `${Math.floor(100 * share)}%`;
  const [[iterations, residual], { tolerance }] = [convergence.point, convergence];
  return `iteration ${formatCount(iterations)}, residual ${residualText(residual)} on the way to ${residualText(tolerance)}`;
}

/** A line for each stage. Under it is one that is written over on a terminal, or occasional ones in a log. */
export class SolveProgress {
  readonly #began = performance.now();
  #stage: string | undefined;
  #due = 2;

  update(progress: ResponseProgress): void {
    if (progress.stage !== this.#stage) {
      this.clear();
      say(`${(this.#stage = progress.stage)}...`);
    }
    const [words, seconds] = [describe(progress), (performance.now() - this.#began) / 1000];
    if (!words || seconds < this.#due) return;
    this.#due = process.stderr.isTTY ? seconds + REDRAW_SECONDS : nextLineAt(seconds);
    process.stderr.write(process.stderr.isTTY ? `${CLEAR_LINE}  ${words}` : `  ${words}\n`);
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  }
}
