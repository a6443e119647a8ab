import { errorData } from '../../../core/model/error-data.ts';
import type { Notice } from '../../../main/app/ipc/messages.ts';

const INFO_MS = 8000;
const MOST_SHOWN = 3;

export interface ShownNotice extends Notice {
  readonly undo?: () => unknown;
}

/** Messages in the corner of the window. Plain news goes by itself; warnings and errors wait to be read. */
class Notices {
  shown = $state.raw<readonly ShownNotice[]>([]);

  add(notice: ShownNotice): void {
    this.shown = [...this.shown.filter(({ message }) => message !== notice.message), notice].slice(-MOST_SHOWN);
    if (notice.kind === 'info') setTimeout(() => this.dismiss(notice), INFO_MS);
  }

  report(error: unknown): void {
    const { message, problems } = errorData(error);
    this.add({ kind: 'error', message, problems });
  }

  dismiss(notice: ShownNotice): void {
    this.shown = this.shown.filter((other) => other !== notice);
  }

  /** What they would undo belongs to a project that is no longer open. */
  dropUndoable(): void {
    this.shown = this.shown.filter(({ undo }) => !undo);
  }
}

export const notices = new Notices();
