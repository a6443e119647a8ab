/** The keys that lead to a value in a model, such as `['layers', 0, 'vs']`. */
export type FieldPath = readonly (string | number)[];

/** Where a user has to look. Code that sees only the model gives `field`; the reader of the file adds the rest. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
  readonly field?: FieldPath;
}

/** One fault or doubt in the input. `message` says what is wrong and `remedy` what to do, each as a sentence. */
export interface Problem extends Place {
  readonly message: string;
  readonly remedy: string;
}

/** Input that cannot be run. It is the user's to mend, so it is shown without a stack trace. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
  readonly problems: readonly Problem[];

  constructor(problems: Problem | readonly Problem[]) {
    const list = [problems].flat();
    super(list.map(describeProblem).join('\n'));
    this.problems = list;
  }
}

export function describeField(field: FieldPath): string {
  return field.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');
}

export function describeProblem({ file, line, field, message, remedy }: Problem): string {
  const position = file && line ? `${file}:${line}` : (file ?? (line ? `line ${line}` : ''));
  return [position, describeField(field ?? []), `${message} ${remedy}`].filter(Boolean).join(': ');
}

/** For the reader of a file, whose name is added by whoever opened it. */
export function refuseAt(line: number | undefined, message: string, remedy: string): never {
  throw new InputError({ line, message, remedy });
}
