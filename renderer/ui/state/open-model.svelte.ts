import type { ModelDocument } from '../../../core/formats/model-file.ts';
import { dataOf, modelTextOf } from '../editor/document/model-text.ts';

const AUTOSAVE_MS = 400;

type Writer = (name: string, document: ModelDocument) => Promise<void>;

/** The model in the editor, which saves itself shortly after each edit. */
export class OpenModel {
  readonly id: number;
  readonly #write: Writer;
  #document: ModelDocument;
  #saved: ModelDocument;
  #name: string;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #saving: Promise<void> = Promise.resolve();

  constructor(id: number, name: string, document: ModelDocument, write: Writer) {
    this.id = id;
    this.#write = write;
    this.#name = $state(name);
    this.#document = $state.raw(document);
    this.#saved = $state.raw(document);
  }

  get document(): ModelDocument {
    return this.#document;
  }

  /** The name in the text or, while that has none or is not YAML, the last one that it had. */
  get name(): string {
    return this.#name;
  }

  get isSaved(): boolean {
    return this.#saved === this.#document;
  }

  change(document: ModelDocument, name: string | undefined = nameIn(document)): void {
    this.#document = document;
    this.#name = name ?? this.#name;
    this.#timer ??= setTimeout(() => void this.save(), AUTOSAVE_MS);
  }

  /** Resolves when the project holds every edit so far. After a failure, the next call tries again. */
  save(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const write = async (): Promise<void> => {
      const document = this.#document;
      if (document !== this.#saved) await this.#write(this.#name, document);
      this.#saved = document;
    };
    return (this.#saving = this.#saving.then(write, write));
  }
}

function nameIn(document: ModelDocument): string | undefined {
  const text = modelTextOf(document);
  const name = text && dataOf(text).name;
  return typeof name === 'string' && name.trim() ? name : undefined;
}
