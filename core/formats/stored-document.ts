import { decodeFiles } from './grids/decoded-files.ts';
import type { ModelDocument } from './model-file.ts';
import { PIECE_BYTES, piecesOf } from './pieces.ts';

/** A file as the hashes of its pieces, in order. */
export interface StoredFile {
  readonly path: string;
  readonly pieces: readonly string[];
}

/** A model document with its files replaced by their addresses, so that it is small however large they are. */
export interface StoredDocument {
  readonly text: string;
  readonly files: readonly StoredFile[];
}

export interface PieceStore {
  /** Keeps the bytes and gives their hash. */
  put(bytes: Uint8Array): Promise<string>;
  get(hash: string): Promise<Uint8Array>;
}

/** Moves documents in and out of one piece store. A file that has passed either way is not sent again. */
export class DocumentTransfer {
  readonly #store: PieceStore;
  readonly #known = new WeakMap<Uint8Array, readonly string[] | undefined>();

  constructor(store: PieceStore) {
    this.#store = store;
  }

  async store(document: ModelDocument): Promise<StoredDocument> {
    const files: StoredFile[] = [];
    for (const [path, bytes] of document.files) {
      files.push({ path, pieces: this.#known.get(bytes) ?? (await this.#putFile(bytes)) });
    }
    return { text: document.text, files };
  }

  async load(stored: StoredDocument): Promise<ModelDocument> {
    const document = await loadDocument(stored, (hash) => this.#store.get(hash));
    const addresses = new Map(stored.files.map(({ path, pieces }) => [path, pieces]));
    for (const [path, bytes] of document.files) this.#known.set(bytes, addresses.get(path));
    return document;
  }

  async #putFile(bytes: Uint8Array): Promise<string[]> {
    const pieces: string[] = [];
    for (const piece of piecesOf(bytes)) pieces.push(await this.#store.put(piece));
    this.#known.set(bytes, pieces);
    return pieces;
  }
}

export async function loadDocument(stored: StoredDocument, get: PieceStore['get']): Promise<ModelDocument> {
  const files = new Map<string, Uint8Array>();
  for (const { path, pieces: hashes } of stored.files) {
    const pieces: Uint8Array[] = [];
    for (const hash of hashes) pieces.push(await get(hash));
    const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
    pieces.forEach((piece, index) => bytes.set(piece, index * PIECE_BYTES));
    files.set(path, bytes);
  }
  await decodeFiles(files);
  return { text: stored.text, files };
}
