import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { overlaySvg } from './plot.ts';
import { executorOf, percents, type Result } from './results.ts';

const PLOTS = 'images/validation';

/** Its columns are padded as Prettier would pad them. */
function table(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = heading.map((_, c) => Math.max(3, ...[heading, ...rows].map((row) => row[c].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  return [heading, rule, ...rows]
    .map((row) => `| ${row.map((cell, c) => cell.padEnd(widths[c])).join(' | ')} |`)
    .join('\n');
}

function plotPath({ name }: Result): string {
  return `${PLOTS}/${name.replaceAll('/', '-')}.svg`;
}

function hasPlot({ overlay, changes }: Result): boolean {
  return overlay !== undefined && changes === undefined;
}

function rowOf(result: Result, withChanges: boolean): string[] {
  const { name, run, misfits, changes, tolerance, verdict, note } = result;
  return [
    hasPlot(result) ? `[${name}](${plotPath(result)})` : name,
    run ? executorOf(run).toUpperCase() : '',
    run?.elements.toLocaleString('en') ?? '',
    percents(misfits),
    ...(withChanges ? [percents(changes)] : []),
    percents([tolerance]),
    note ? `${verdict}: ${note.replaceAll('|', '\\|')}` : verdict,
  ];
}

function section(results: readonly Result[]): string {
  const withChanges = results.some(({ changes }) => changes);
  const heading = ['Case', 'On', 'Elements', 'Misfit', ...(withChanges ? ['Change'] : []), 'Limit', 'Result'];
  const rows = results.map((result) => rowOf(result, withChanges));
  const adapters = new Set(results.flatMap(({ run }) => (run?.backend === 'gpu' ? run.adapter : [])));
  return table(heading, rows) + (adapters.size ? `\n\nGPU: ${[...adapters].join('; ')}.` : '');
}

/** Renews the plots beside a Markdown page, and its tables between `<!-- decks -->`, `<!-- models -->` and `<!-- end -->`. */
export function writeReport(page: string, results: readonly Result[]): void {
  const sorted = results.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { sensitivity: 'base' }));
  const text = readFileSync(page, 'utf8').replace(/<!-- (deck|model)s -->.*?<!-- end -->/gs, (_, kind: string) => {
    const body = section(sorted.filter((result) => result.kind === kind));
    return `<!-- ${kind}s -->\n\n${body}\n\n<!-- end -->`;
  });
  writeFileSync(page, text);

  mkdirSync(join(dirname(page), PLOTS), { recursive: true });
  // A case that ran on both executors is drawn from the GPU's traces.
  for (const result of sorted.toSorted((a, b) => Number(a.run?.backend === 'gpu') - Number(b.run?.backend === 'gpu'))) {
    if (result.overlay && hasPlot(result))
      writeFileSync(join(dirname(page), plotPath(result)), overlaySvg(result.name, result.overlay));
  }
}
