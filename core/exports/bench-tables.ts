import type { BenchReport } from '../solver/measure/bench-report.ts';
import type { SelfTest } from '../solver/measure/self-test.ts';
import { formatBytes, formatCount, formatFigure, formatSeconds } from './amounts.ts';
import type { Roofline } from './roofline.ts';

/** The headings, and a row for each model. */
export function resultRows({ results }: BenchReport): string[][] {
  const heading = ['Input', 'Elements', 'Degree', 'Set-up', 'Step', 'Per element', 'Bandwidth', 'Of copy', 'Memory'];
  const rows = results.map((result) => [
    result.input,
    formatCount(result.elements),
    String(result.degree),
    formatSeconds(result.setupSeconds),
    formatSeconds(result.secondsPerStep),
    `${formatFigure(result.secondsPerElementStep * 1e9)} ns`,
    `${formatBytes(result.bytesPerSecond)}/s`,
    `${formatFigure(100 * result.shareOfCopyRate)} %`,
    formatBytes(result.deviceBytes),
  ]);
  return [heading, ...rows];
}

/** There is none without a GPU's timestamps. */
export function rooflineOf({ copyRate, flopRate, results }: BenchReport, device: string): Roofline | undefined {
  return flopRate && results[0].kernels.length > 0 ? { device, copyRate, flopRate, results } : undefined;
}

export function describeSelfTest({ passed, misfit, error }: SelfTest): string {
  return `${passed ? 'passed' : 'FAILED'}: ${misfit === undefined ? error : `${formatFigure(100 * misfit)} % from the closed form`}`;
}
