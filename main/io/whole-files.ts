import { randomInt } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Not the process's number, which one on another node of a cluster may have too. */
const PARTIAL = `.${randomInt(2 ** 40)}.partial`;

/** Whether a name is that of something which a writer that was killed has left. */
export function isPartial(name: string): boolean {
  return /\.\d+\.partial$/.test(name);
}

/** Whatever happens, the path holds its old content or all of the new. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  try {
    writeFileSync(path + PARTIAL, content, { flush: true });
    renameSync(path + PARTIAL, path);
  } finally {
    rmSync(path + PARTIAL, { force: true });
  }
}

/** Lets `write` fill a folder of its own, whose files come into `folder` only once they all exist. */
export async function writeWholeInto<Result>(
  folder: string,
  write: (stage: string) => Promise<Result>,
): Promise<Result> {
  const isNew = !existsSync(folder);
  const stage = isNew ? resolve(folder) + PARTIAL : join(folder, PARTIAL);
  try {
    mkdirSync(stage, { recursive: true });
    const result = await write(stage);
    if (isNew) renameSync(stage, folder);
    else for (const name of readdirSync(stage)) renameSync(join(stage, name), join(folder, name));
    return result;
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}
