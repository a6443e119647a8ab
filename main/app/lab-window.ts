import { powerSaveBlocker } from 'electron';
import { errorData, type Outcome, valueOf } from '../../core/model/error-data.ts';
import type { LabProgress } from '../../core/solver/lab/precision-lab.ts';
import { MEASUREMENT_HANDLERS } from './device-measurements.ts';
import type { EngineHost } from './engine-window.ts';
import type { LabJob, LabResults } from './ipc/messages.ts';
import { serve } from './ipc/serve.ts';
import { createWindow } from './windows.ts';

interface LabHost extends Pick<EngineHost, 'request' | 'getPiece'> {
  onProgress(progress: LabProgress | undefined): void;
}

type Ending = Outcome<LabResults[keyof LabResults] | undefined>;

/** A hidden window for each precision study or benchmark. Neither stores anything, so to cancel it is to close its window. */
export class LabWindow {
  readonly #host: LabHost;
  #settle: ((outcome: Ending) => void) | undefined;

  constructor(host: LabHost) {
    this.#host = host;
  }

  /** Takes the place of any job under way. Gives nothing if it is cancelled. */
  async perform<Kind extends LabJob['kind']>(job: LabJob & { kind: Kind }): Promise<LabResults[Kind] | undefined> {
    this.cancel();
    const { promise, resolve } = Promise.withResolvers<Ending>();
    this.#settle = resolve;
    const window = createWindow('lab', { show: false, title: 'Lobatto lab' });
    serve(window.webContents, 'lab', {
      start: () => ({ ...(job as LabJob), ...this.#host.request() }),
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
    return valueOf(outcome) as LabResults[Kind] | undefined;
  }

  cancel(): void {
    this.#settle?.({ value: undefined });
  }
}
