import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Recording } from '../../core/formats/trace-text.ts';
import { echoCases, ENDURANCE_CASE } from '../../scripts/validation/edges.ts';
import { judge } from '../../scripts/validation/judge.ts';
import { loh1Cases } from '../../scripts/validation/loh.ts';
import { writeReport } from '../../scripts/validation/report.ts';
import { newestResults, type Result } from '../../scripts/validation/results.ts';
import { scratchFolder } from '../support/scratch.ts';

const [loh1, finer] = loh1Cases('');

/** One wavelet, with these sizes on the three components. */
function station(sizes: number[], interval = 0.008, seconds = 9): Recording[] {
  const times = Float64Array.from({ length: Math.round(seconds / interval) + 1 }, (_, n) => n * interval);
  return sizes.map((size, component) => ({
    station: 'XX.R10',
    quantity: 'velocity',
    component,
    start: 0,
    interval,
    values: times.map((time) => size * Math.sin(9 * time) * Math.exp(-((time - 4) ** 2))),
  }));
}

/** East, north and up, from the benchmark's radial, transverse (clockwise) and down at 8 km east and 6 km north. */
const recorded = (radial: number, transverse: number, down: number) =>
  station([0.8 * radial + 0.6 * transverse, 0.6 * radial - 0.8 * transverse, -down], 0.003);
const reference = station([10, 5, 1]);

test('a weak component is judged by itself', () => {
  const { verdict, misfits } = judge(loh1, recorded(10.1, 5, 1.04), reference);
  expect(misfits).toEqual([0.01, 0, 0.04].map((value) => expect.closeTo(value, 5)));
  expect(verdict).toBe('MISS');
  expect(judge(loh1, recorded(10.1, 5, 1.02), reference).verdict).toBe('pass');
});

test('traces that are short, or not numbers, never pass', () => {
  expect(judge({ tolerance: 1 }, station([10, 5, 1], 0.008, 8), reference).verdict).toBe('MISS');
  expect(judge({ tolerance: 1 }, station([10, NaN, 1]), reference).verdict).toBe('MISS');
});

test('a finer run is judged by its change, however far both are from the reference', () => {
  const { overlay } = judge(loh1, recorded(11, 5, 1), reference);
  expect(judge(finer, recorded(11.05, 5, 1), reference, overlay).verdict).toBe('pass');
  expect(judge(finer, recorded(10, 5, 1), reference, overlay)).toMatchObject({
    verdict: 'MISS',
    changes: [0.1, 0, 0].map((value) => expect.closeTo(value, 5)),
  });
  expect(judge(finer, recorded(10, 5, 1), reference).verdict).toBe('FAILED');
});

test("the report holds each case's newest result, and leaves the rest of the page", () => {
  const run = { backend: 'gpu', adapter: 'A', elements: 1000, steps: 1, setupSeconds: 1, loopSeconds: 2 } as const;
  const result = (radial: number): Result => ({
    ...{ name: 'loh1', kind: 'model', tolerance: 0.03, run },
    ...judge(loh1, recorded(radial, 5.05, 1.01), reference),
  });
  const folder = scratchFolder();
  const page = join(folder, 'page.md');
  writeFileSync(page, 'Before\n<!-- models -->\nStale\n<!-- end -->\nAfter\n');
  writeReport(page, newestResults([result(12), result(10.2)]));
  const text = readFileSync(page, 'utf8');
  expect(text).toMatch(/^Before\n.*loh1\.svg.*2, 1, 1 % +\| 3 % +\| pass.*After\n$/s);
  expect(text).not.toMatch(/Stale|MISS/);
  expect(readFileSync(join(folder, 'images/validation/loh1.svg'), 'utf8')).toContain('Difference × 10<');
});

test('an echo is judged by its peak, and a long run by what is left at its end', () => {
  const [echo] = echoCases();
  expect(judge(echo, station([10, 5, 1.2]), reference).misfits).toEqual([
    expect.closeTo(0.2 / Math.hypot(10, 5, 1), 5),
  ]);
  const [quiet, ringing] = [station([10, 5, 1], 0.008, 20), station([10, 5, 1], 0.008, 9)];
  expect([quiet, ringing].map((traces) => judge(ENDURANCE_CASE, traces, traces).verdict)).toEqual(['pass', 'MISS']);
});
