import { writeFileSync } from 'node:fs';
import type { Reporter, TestModule } from 'vitest/node';
import type { Outcome } from './tally.ts';

/** Writes every test's outcome to the file that LOBATTO_REPORT names. Vitest's own JSON drops the reason for a skip. */
export default class OutcomeReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    if (process.env.LOBATTO_REPORT)
      writeFileSync(process.env.LOBATTO_REPORT, JSON.stringify(modules.flatMap(outcomesOf)));
  }
}

function outcomesOf(module: TestModule): Outcome[] {
  const outcomes = Array.from(module.children.allTests(), (test): Outcome => {
    const name = `${module.relativeModuleId} > ${test.fullName}`;
    const result = test.result();
    if (result.state === 'skipped') return { name, state: 'skipped', reason: result.note };
    return { name, state: result.state === 'passed' ? 'passed' : 'failed' };
  });
  const failedOutsideTests = !module.ok() && !outcomes.some(({ state }) => state === 'failed');
  return failedOutsideTests ? [...outcomes, { name: module.relativeModuleId, state: 'failed' }] : outcomes;
}
