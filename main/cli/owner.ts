import { existsSync, readFileSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';

export const ownerSchema = z.object({ host: z.string(), pid: z.int().positive(), began: z.number() });

/** The process that writes into a folder. */
export type Owner = z.output<typeof ownerSchema>;

export const THIS_PROCESS: Owner = { host: hostname(), pid: process.pid, began: Math.round(performance.timeOrigin) };

/** One that has just been told to stop may still be writing its checkpoint. */
const PATIENCE_MS = 3000;

/** Of a process on another machine nothing is known, and it is taken to have ended. */
function isAlive({ host, pid, began }: Owner): boolean {
  if (host !== THIS_PROCESS.host || pid === process.pid || began < Date.now() - 1000 * uptime()) return false;
  try {
    process.kill(pid, 0);
    // A killed process keeps its number until its parent collects it, which in a container may be never.
    return !existsSync('/proc/self/stat') || !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** Says whether it has ended, after waiting a moment for that. */
export async function awaitEnd(owner: Owner): Promise<boolean> {
  for (const end = Date.now() + PATIENCE_MS; isAlive(owner) && Date.now() < end;) await setTimeout(100);
  return !isAlive(owner);
}
