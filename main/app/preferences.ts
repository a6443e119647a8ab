import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { writeWhole } from '../io/whole-files.ts';
import { DEFAULT_SETTINGS, settingsSchema } from './settings-schema.ts';

const RECENT_LIMIT = 10;

const schema = z.object({
  settings: settingsSchema
    .partial()
    .catch({})
    .transform((settings) => ({ ...DEFAULT_SETTINGS, ...settings })),
  /** Newest first. */
  recent: z.array(z.string()).catch([]),
  /** The project that was open when the app last quit. */
  reopen: z.string().optional().catch(undefined),
});

type Values = z.output<typeof schema>;

/** What the app remembers between launches, in one JSON file. Whatever in it cannot be read takes its default. */
export class Preferences {
  readonly #path: string;
  #values: Values;

  constructor(path: string) {
    this.#path = path;
    try {
      this.#values = schema.parse(JSON.parse(readFileSync(path, 'utf8')));
    } catch {
      this.#values = { settings: DEFAULT_SETTINGS, recent: [] };
    }
  }

  get values(): Readonly<Values> {
    return this.#values;
  }

  /** The recent projects that are still there. */
  get recent(): string[] {
    return this.#values.recent.filter((path) => existsSync(path));
  }

  update(changes: Partial<Values>): void {
    this.#values = { ...this.#values, ...changes };
    try {
      writeWhole(this.#path, JSON.stringify(this.#values, null, 2));
    } catch (error) {
      // A full disk must not keep a project from opening. The change holds until the app quits.
      console.error(error);
    }
  }

  noteOpened(path: string): void {
    const recent = [path, ...this.#values.recent.filter((other) => other !== path)];
    this.update({ recent: recent.slice(0, RECENT_LIMIT), reopen: path });
  }
}
