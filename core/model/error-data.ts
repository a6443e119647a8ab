import { InputError, type Problem } from './input-error.ts';

/** An error as plain data. Posted as it stands, an error loses its class and its fields. */
export interface ErrorData {
  readonly name: string;
  readonly message: string;
  readonly code?: string;
  readonly problems?: readonly Problem[];
}

/** What a call to another process or thread comes back with. */
export type Outcome<Value> = { readonly value: Value } | { readonly error: ErrorData };

const FULL = 'The disk is full. Free some space, or choose another place.';
const DISK_TROUBLES = new Map<string | undefined, string>([
  ['ENOSPC', FULL],
  ['SQLITE_FULL', FULL],
  ['EDQUOT', 'Your quota on the disk is used up. Free some space, or choose another place.'],
  ['EFBIG', 'The file is larger than this disk allows. Choose another place.'],
  ['EROFS', 'The disk is read-only. Choose another place.'],
]);

export function errorData(error: unknown): ErrorData {
  if (!(error instanceof Error)) return { name: 'Error', message: String(error) };
  const { name, message, code, problems } = error as ErrorData;
  return { name, message: DISK_TROUBLES.get(code) ?? message, code, problems };
}

export function errorFrom(data: ErrorData): Error {
  return data.problems ? new InputError(data.problems) : Object.assign(new Error(data.message), data);
}

export async function outcomeOf<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { error: errorData(error) };
  }
}

export function valueOf<Value>(outcome: Outcome<Value>): Value {
  if ('error' in outcome) throw errorFrom(outcome.error);
  return outcome.value;
}
