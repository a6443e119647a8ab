// Plain JavaScript, because scripts/launch.js needs it before anything is installed.
import { mkdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const HEARTBEAT_MS = 2000;
const ABANDONED_MS = 30_000;

/**
 * Runs `work` while no other process holds the lock at `path`. The holder keeps touching the lock, so one left by a
 * killed process expires; a process id would mean nothing to another host on a shared file system.
 * @template T
 * @param {string} path
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withLock(path, work) {
  mkdirSync(dirname(path), { recursive: true });
  for (let tries = 0; !tryToTake(path); tries++) {
    if (tries === 20) console.error('Waiting for another process that is setting Lobatto up...');
    const touched = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - touched > ABANDONED_MS) rmSync(path, { recursive: true, force: true });
    else await sleep(100 + 100 * Math.random());
  }
  const heartbeat = setInterval(() => utimesSync(path, new Date(), new Date()), HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(path, { recursive: true, force: true });
  }
}

/**
 * @param {string} path
 * @returns {boolean}
 */
function tryToTake(path) {
  try {
    mkdirSync(path);
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'EEXIST') return false;
    throw error;
  }
}
