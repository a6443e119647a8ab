import { InputError, type Problem } from '../../model/input-error.ts';
import { LIMITS } from '../../model/limits.ts';
import { likeliest } from '../../model/shape-problems.ts';
import { quote } from '../../model/wording.ts';
import { parseFlag, problemAt, refuse, unquote, type Line } from './text.ts';

export interface Vocabulary {
  /** Keys without which the result is not defined, or the file is not whole. */
  readonly required: readonly string[];
  readonly optional: readonly string[];
}

/** The `KEY = value` lines of a file. */
export class Settings {
  readonly warnings: Problem[] = [];
  private readonly values = new Map<string, Line>();

  constructor(file: string, lines: readonly Line[], { required, optional }: Vocabulary) {
    const known = [...new Set([...required, ...optional])];
    const byCapitals = new Map(known.map((key) => [key.toUpperCase(), key]));
    const problems: Problem[] = [];
    for (const line of lines) {
      const value = splitSetting(line);
      const written = String(value.field?.[0]);
      const key = byCapitals.get(written.toUpperCase());
      if (key) this.add(key, value);
      else if (problems.length < LIMITS.problems) {
        const meant = likeliest(written, known);
        const message = 'SPECFEM3D 4.1.1 has no such key.';
        if (meant) problems.push(problemAt(value, message, `Did you mean ${meant}?`));
        else if (parseFlag(value.text) === false) this.warnings.push(problemAt(value, message, 'It is taken as off.'));
        else problems.push(problemAt(value, `${message} Its effect is unknown.`, 'Correct or remove the line.'));
      }
    }
    if (problems.length) throw new InputError(problems);
    const missing = required.filter((key) => !this.values.has(key));
    if (missing.length) {
      const others = missing.length > 4 ? ` and ${missing.length - 4} more` : '';
      refuse(
        { file, line: missing.length > 1 ? lines.at(-1)?.line : undefined },
        `The file lacks ${missing.slice(0, 4).join(', ')}${others}.`,
        'Add what is missing; if the file is cut off, restore it.',
      );
    }
  }

  private add(key: string, value: Line): void {
    const first = this.values.get(key);
    if (!first) this.values.set(key, value);
    else if (first.text !== value.text) {
      const message = `Line ${first.line} sets this key too, and is the one that counts.`;
      this.warnings.push(problemAt(value, message, 'Remove one of the two.'));
    }
  }

  find(key: string): Line | undefined {
    return this.values.get(key);
  }

  /** A key that the vocabulary requires. */
  get(key: string): Line {
    const value = this.find(key);
    if (!value) throw new RangeError(`${key} is not a required key.`);
    return value;
  }
}

export function splitSetting(line: Line): Line {
  const equals = line.text.indexOf('=');
  const text = line.text.slice(equals + 1).trim();
  if (equals < 1 || !text) {
    refuse(line, `${quote(line.text)} is not a setting.`, 'Write KEY = value; if the file is cut off, restore it.');
  }
  return { ...line, field: [line.text.slice(0, equals).trim()], text: unquote(text) };
}
