import type { Problem } from './input-error.ts';

/** Where an item of a model's list was written: as item `index` of the text, which may have named a file. */
export interface Origin {
  readonly index: number;
  readonly file?: string;
  readonly line?: number;
}

/** What came of reading the files that a model names. */
export interface FileFindings {
  /** Each names its file. */
  readonly warnings: readonly Problem[];
  /** By the key of each list that names a file. */
  readonly origins: Readonly<Partial<Record<string, readonly Origin[]>>>;
}

/** Points problems with the items of a list back at the text, in which one item may stand for many. */
export function asWritten(problems: readonly Problem[], findings: FileFindings | undefined): Problem[] {
  return problems.map((problem) => {
    const [list, item, ...rest] = problem.field ?? [];
    const origin = problem.file === undefined && typeof item === 'number' && findings?.origins[list]?.[item];
    if (!origin) return problem;
    const { index, file, line } = origin;
    return { ...problem, field: [list, index, ...(file ? ['file'] : rest)], ...(file && { file, line }) };
  });
}

/** The place in a model's list of the item that the text has at `index`; −1 if it gave none. */
export function indexInModel(findings: FileFindings | undefined, list: string, index: number): number {
  return findings?.origins[list]?.findIndex((origin) => origin.index === index) ?? index;
}
