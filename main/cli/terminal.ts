import { describeProblem, type Problem } from '../../core/model/input-error.ts';

const MOST_LISTED = 30;

/** Messages go to standard error, so that standard output holds a command's result alone. */
export function say(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** Says the first few of what may be thousands of messages, such as one for each misplaced station. */
export function sayFirst(kind: 'error' | 'warning' | 'note', messages: readonly string[]): void {
  for (const message of messages.slice(0, MOST_LISTED)) say(`${kind}: ${message}`);
  if (messages.length > MOST_LISTED) say(`... and ${messages.length - MOST_LISTED} more ${kind}s.`);
}

export function warn(warnings: readonly Problem[]): void {
  sayFirst('warning', warnings.map(describeProblem));
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Aligns the rows in columns: the first `textColumns` to the left, and the rest to the right. */
export function table(rows: readonly (readonly string[])[], textColumns: number): string {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0));
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

/** Names come from users' files, and a terminal would obey any control codes in them. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}
