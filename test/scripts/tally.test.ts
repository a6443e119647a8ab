import { describe, expect, test } from 'vitest';
import { tally, type Outcome } from '../../scripts/tasks/tally.ts';

const passed: Outcome = { name: 'a', state: 'passed' };
const skipped: Outcome = { name: 'kernels', state: 'skipped', reason: 'no WebGPU adapter' };

describe('the closing lines of npm test', () => {
  test('name each skip with its reason, and pass', () => {
    expect(tally([passed, skipped], false)).toEqual({
      lines: ['SKIPPED kernels: no WebGPU adapter', '1 skipped', '1 passed, 0 failed'],
      passed: true,
    });
  });

  test('count a skip as a failure under CI', () => {
    const result = tally([passed, skipped], true);
    expect(result.passed).toBe(false);
    expect(result.lines.at(-1)).toBe('1 passed, 1 failed');
  });

  test('name each failure', () => {
    expect(tally([passed, { name: 'b', state: 'failed' }], false)).toEqual({
      lines: ['FAILED  b', '1 passed, 1 failed'],
      passed: false,
    });
  });
});
