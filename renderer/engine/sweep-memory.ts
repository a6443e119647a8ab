import type { ModelDocument } from '../../core/formats/model-file.ts';
import { loadDocument, type PieceStore } from '../../core/formats/stored-document.ts';
import type { ModelFiles } from '../../core/model/schema.ts';
import { KeptSetup } from '../../core/solver/kept-setup.ts';
import type { Job } from '../../main/app/ipc/messages.ts';

/** The queue sends a sweep's next run well within this. */
const KEPT_MS = 5000;

/** What one run of a sweep leaves for the next: the model's files, the mesh and the device's buffers. */
export class SweepMemory {
  readonly #setup = new KeptSetup();
  #files: { readonly addresses: string; readonly loaded: ModelFiles } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Any other job finds the device empty. */
  async during<Result>(
    { document, isInSweep }: Job,
    getPiece: PieceStore['get'],
    work: (document: ModelDocument, kept?: KeptSetup) => Promise<Result>,
  ): Promise<Result> {
    clearTimeout(this.#timer);
    if (!isInSweep) {
      this.clear();
      return work(await loadDocument(document, getPiece));
    }
    try {
      const addresses = JSON.stringify(document.files);
      if (this.#files?.addresses !== addresses)
        this.#files = { addresses, loaded: (await loadDocument(document, getPiece)).files };
      return await work({ text: document.text, files: this.#files.loaded }, this.#setup);
    } finally {
      this.#timer = setTimeout(() => this.clear(), KEPT_MS);
    }
  }

  clear(): void {
    this.#setup.dispose();
    this.#files = undefined;
  }
}
