import { powerSaveBlocker } from 'electron';
import { errorData, type Outcome, valueOf } from '../../core/model/error-data.ts';
import type { LabProgress } from '../../core/solver/lab/precision-lab.ts';
import type { PrecisionStudy } from '../../core/solver/lab/study.ts';
import { MEASUREMENT_HANDLERS } from './device-measurements.ts';
import type { EngineHost } from './engine-window.ts';
import type { LabJob } from './ipc/messages.ts';
import { serve } from './ipc/serve.ts';
import { createWindow } from './windows.ts';

interface LabHost extends Pick<EngineHost, 'request' | 'getPiece'> {
  onProgress(progress: LabProgress | undefined): void;
}

/** A hidden window for each precision study. A study stores nothing, so to cancel it is to close its window. */
export class LabWindow {
  readonly #host: LabHost;
  #settle: ((outcome: Outcome<PrecisionStudy | undefined>) => void) | undefined;

  constructor(host: LabHost) {
    this.#host = host;
  }

  /** Takes the place of any study under way. Gives nothing if it is cancelled. */
  async study(job: LabJob): Promise<PrecisionStudy | undefined> {
    this.cancel();
    const { promise, resolve } = Promise.withResolvers<Outcome<PrecisionStudy | undefined>>();
    this.#settle = resolve;
    const window = createWindow('lab', { show: false, title: 'Lobatto precision lab' });
    serve(window.webContents, 'lab', {
      start: () => ({ ...job, ...this.#host.request() }),
      ...MEASUREMENT_HANDLERS,
      getPiece: (hash) => this.#host.getPiece(hash),
      progress: (progress) => this.#host.onProgress(progress),
      finished: resolve,
    });
    window.webContents.on('render-process-gone', (_, { reason }) =>
      resolve({
        error: errorData(new Error(`The lab stopped unexpectedly (${reason}). A lower frequency needs less memory.`)),
      }),
    );
    const blocker = powerSaveBlocker.start('prevent-app-suspension');
    const outcome = await promise;
    powerSaveBlocker.stop(blocker);
    if (!window.isDestroyed()) window.destroy();
    this.#host.onProgress(undefined);
    return valueOf(outcome);
  }

  cancel(): void {
    this.#settle?.({ value: undefined });
  }
}
