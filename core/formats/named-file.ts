import { InputError, type FieldPath, type Problem } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';

type Reader<T> = (bytes: Uint8Array) => T;

export function asText<T>(read: (text: string) => T): Reader<T> {
  return (bytes) => read(new TextDecoder().decode(bytes));
}

/** Enough of a file's text to tell its kind. */
export function headOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes.subarray(0, 20_000));
}

/** The editor reads a model at every keystroke, so what a file gave is kept for as long as its bytes are. */
export function remembering<T>(read: Reader<T>): (bytes: Uint8Array, file: string, field: FieldPath) => T {
  const known = new WeakMap<Uint8Array, T>();
  return (bytes, file, field) => {
    if (bytes.length > LIMITS.namedFileBytes) {
      const message = `${file} is larger than the limit of ${LIMITS.namedFileBytes / 2 ** 20} MB.`;
      throw new InputError({ field, message, remedy: 'Crop or thin it.' });
    }
    if (bytes.length === 0)
      throw new InputError({ file, field, message: 'The file is empty.', remedy: 'Save or download it again.' });
    const content = known.get(bytes) ?? withinFile(file, field, () => read(bytes));
    known.set(bytes, content);
    return content;
  };
}

/** Does some work on a file, and gives its complaints the file's name and the field that names it. */
export function withinFile<T>(file: string, field: FieldPath, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.problems.map((problem) => ({ ...problem, file: problem.file || file, field })));
  }
}

/** What a reader assumed or passed over, as warnings about the file. */
export function asWarnings(notes: readonly string[], file: string, field: FieldPath): Problem[] {
  return notes.map((message) => ({ file, field, message, remedy: 'Check that this is what you meant.' }));
}
