import { z } from 'zod';
import { PRECISIONS } from '../solver/precision.ts';
import { RUN_FORMATS } from '../exports/run-formats.ts';
import { InputError } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';

/** No character here means anything to a shell, or ends a word of sbatch's. */
const names = z.string().regex(/^\w[\w.+@,-]{0,199}$/, 'Use letters, digits and . _ - + @ , alone.');
const whole = (least: number, most: number): z.ZodNumber => {
  const error = `Give a whole number from ${least} to ${most}.`;
  return z.number({ error }).int(error).min(least, error).max(most, error);
};
/** What the job script says itself, and what would run something else. sbatch takes any prefix that is not ambiguous. */
const OWN_OPTIONS = ['array', 'chdir', 'job-name', 'output', 'signal', 'time', 'wrap'];

/** Slurm's forms: minutes, M:S, H:M:S, D-H, D-H:M and D-H:M:S. Rounded up to minutes, as Slurm does. */
export function minutesOf(time: string): number {
  const [, days, clock = 'NaN'] = /^(?:(\d{1,3})-)?(\d{1,6}(?::\d\d?){0,2})$/.exec(time) ?? [];
  const parts = clock.split(':').map(Number);
  const [hours, minutes = 0, seconds = 0] = days || parts.length === 3 ? parts : [0, ...parts];
  return Math.ceil(1440 * Number(days ?? 0) + 60 * hours + minutes + seconds / 60);
}

export function slurmTime(minutes: number): string {
  const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
  return `${days ? `${days}-` : ''}${[hours, minutes % 60, 0].map((part) => String(part).padStart(2, '0')).join(':')}`;
}

/** All that a user can put into a job script. */
export const slurmSettingsSchema = z
  .strictObject({
    partition: names,
    account: names,
    gpus: z.string().regex(/^(\w[\w.-]{0,39}:(?!0))?\d{1,2}$/, 'Give a number, or a type and a number, as in a100:1.'),
    cpus: whole(1, 1024),
    /** Gigabytes. */
    memory: whole(0, 100_000),
    time: z.string().refine((time) => minutesOf(time) > 0, 'Give minutes, H:MM:SS or D-HH:MM.'),
    runsPerTask: whole(1, LIMITS.sweepRuns),
    atOnce: whole(1, LIMITS.sweepRuns),
    sbatch: z.array(
      z
        .string()
        .regex(
          /^--[a-z][a-z-]+(=[\w.,:@/+=%-]{1,200})?$/,
          'Write --name=value, of letters, digits and . , : @ / + - _ = %.',
        )
        .refine(
          (option) => !OWN_OPTIONS.some((own) => `--${own}`.startsWith(option.split('=')[0])),
          'Lobatto sets that one itself.',
        ),
    ),
    backend: z.enum(['auto', 'gpu', 'cpu']),
    precision: z.enum(PRECISIONS),
    variant: names,
    format: z.array(z.enum(RUN_FORMATS)),
    frames: z.number().positive(),
    checkpointEvery: z.number().positive(),
  })
  .partial();

export type SlurmSettings = z.output<typeof slurmSettingsSchema>;

export function readSlurmSettings(given: unknown, file?: string): SlurmSettings {
  const { data, error } = slurmSettingsSchema.safeParse(given);
  if (data) return data;
  const flagOf = (key: unknown): string =>
    `--${String(key).replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  throw new InputError(
    error.issues.map(({ path: [key], message }) => ({
      file,
      message: `${key ? flagOf(key) : 'This'} cannot go into a job script.`,
      remedy: message,
    })),
  );
}
