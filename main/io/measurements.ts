import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { MeasurementStore } from '../../core/solver/measure/kept.ts';
import { writeWhole } from './whole-files.ts';

/** A file for each measurement, so that programs need not take turns. What is lost or damaged is only measured again. */
export function measurementsIn(folder: string, onUnwritable: (error: Error) => void): MeasurementStore {
  const pathOf = (key: string): string =>
    join(folder, `${createHash('sha256').update(key).digest('hex').slice(0, 24)}.json`);
  async function write(key: string, value: unknown): Promise<void> {
    await mkdir(folder, { recursive: true });
    writeWhole(pathOf(key), JSON.stringify({ key, value }, null, 2));
  }
  return {
    read: (key) =>
      readFile(pathOf(key), 'utf8')
        .then((text) => (JSON.parse(text) as { value: unknown }).value)
        .catch(() => undefined),
    write: (key, value) => write(key, value).catch(onUnwritable),
  };
}
