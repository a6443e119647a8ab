import { InputError, type FieldPath } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';

type Reader<T> = (bytes: Uint8Array) => T;

export function asText<T>(read: (text: string) => T): Reader<T> {
  return (bytes) => read(new TextDecoder().decode(bytes));
}

/** The editor reads a model at every keystroke, so what a file gave is kept for as long as its bytes are. */
export function remembering<T>(read: Reader<T>): (bytes: Uint8Array, file: string, field: FieldPath) => T {
  const known = new WeakMap<Uint8Array, T>();
  return (bytes, file, field) => {
    if (bytes.length > LIMITS.namedFileBytes) {
      const message = `${file} is larger than the limit of ${LIMITS.namedFileBytes / 2 ** 20} MB.`;
      throw new InputError({ field, message, remedy: 'Crop or thin it.' });
    }
    try {
      const content = known.get(bytes) ?? read(bytes);
      known.set(bytes, content);
      return content;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.problems.map((problem) => ({ ...problem, file: problem.file ?? file, field })));
    }
  };
}
