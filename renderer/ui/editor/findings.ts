import type { FieldPath, Problem } from '../../../core/model/input-error.ts';
import type { Analysis } from './analysis.ts';
import { counted } from './numbers.ts';

export type Severity = 'error' | 'warning';

export interface Finding extends Problem {
  readonly severity: Severity;
}

/** Errors first. */
export function findingsOf({ problems, plan }: Analysis): Finding[] {
  return [
    ...problems.map((problem): Finding => ({ ...problem, severity: 'error' })),
    ...(plan?.warnings ?? []).map((problem): Finding => ({ ...problem, severity: 'warning' })),
  ];
}

export function keyOf(path: FieldPath): string {
  return path.join('.');
}

/** The keys of a path and of all that hold it, longest first. */
export function keysAbove(path: FieldPath): string[] {
  return path.map((_, dropped) => keyOf(path.slice(0, path.length - dropped)));
}

/** The worst severity found under each key that `keysOf` gives. */
export function severities(findings: readonly Finding[], keysOf: (path: FieldPath) => string[]): Map<string, Severity> {
  return new Map(
    findings.toReversed().flatMap(({ field = [], severity }) => keysOf(field).map((key) => [key, severity])),
  );
}

/** Such as "2 errors, 1 warning". */
export function tally(findings: readonly Finding[]): string {
  const groups = Map.groupBy(findings, ({ severity }) => severity);
  return [...groups].map(([severity, { length }]) => counted(length, severity)).join(', ');
}
