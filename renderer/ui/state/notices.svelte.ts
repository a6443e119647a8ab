import { errorData } from '../../../core/model/error-data.ts';
import type { Notice } from '../../../main/app/ipc/messages.ts';

const INFO_MS = 8000;
const MOST_SHOWN = 3;

export interface ShownNotice extends Notice {
  /** A button that acts on the open project. */
  readonly action?: { readonly label: string; readonly act: () => unknown };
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

  /** What they would act on belongs to a project that is no longer open. */
  dropActions(): void {
    this.shown = this.shown.filter(({ action }) => !action);
  }
}

export const notices = new Notices();
