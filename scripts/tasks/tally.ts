import type { JSONReportSuite, JSONReport } from '@playwright/test/reporter';

/** What became of one test, or of one static check. */
export interface Outcome {
  readonly name: string;
  readonly state: 'passed' | 'failed' | 'skipped';
  readonly reason?: string;
}

/** The closing lines of a test run, and whether it passed. Where `strict`, a skip counts as a failure. */
export function tally(outcomes: readonly Outcome[], strict: boolean): { lines: string[]; passed: boolean } {
  const inState = (wanted: Outcome['state']): Outcome[] => outcomes.filter(({ state }) => state === wanted);
  const [passed, failed, skipped] = [inState('passed'), inState('failed'), inState('skipped')];
  const failures = failed.length + (strict ? skipped.length : 0);
  const lines = [
    ...skipped.map(({ name, reason }) => `SKIPPED ${name}: ${reason ?? 'no reason given'}`),
    ...failed.map(({ name }) => `FAILED  ${name}`),
    ...(skipped.length ? [`${skipped.length} skipped${strict ? ', which counts as failed under CI' : ''}`] : []),
    `${passed.length} passed, ${failures} failed`,
  ];
  return { lines, passed: failures === 0 };
}

export function playwrightOutcomes(report: JSONReport): Outcome[] {
  const STATES = { expected: 'passed', skipped: 'skipped', unexpected: 'failed', flaky: 'failed' } as const;
  const inSuite = (suite: JSONReportSuite): Outcome[] => [
    ...suite.specs.flatMap(({ file, title, tests }) =>
      tests.map(({ status, annotations }) => ({
        name: `${file} > ${title}`,
        state: STATES[status],
        reason: annotations.find(({ type }) => type === 'skip')?.description,
      })),
    ),
    ...(suite.suites ?? []).flatMap(inSuite),
  ];
  return report.suites.flatMap(inSuite);
}
