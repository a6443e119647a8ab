// Plain JavaScript, because scripts/launch.js needs it before anything is installed.
import { spawn } from 'node:child_process';
import { constants } from 'node:os';

/** @type {readonly NodeJS.Signals[]} */
const FORWARDED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** The exit statuses of a program that one of those signals ended. */
export const STOPPED_BY_USER = FORWARDED_SIGNALS.map((signal) => 128 + constants.signals[signal]);

/**
 * Runs a program to its end, handing it the signals that this process gets, and gives its exit status as a shell would.
 * @param {string} program
 * @param {readonly string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<number>}
 */
export function runChild(program, args, options = {}) {
  const child = spawn(program, args, { stdio: 'inherit', ...options });
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    // Windows gives Ctrl-C to the child itself, and `kill` there would end it with no chance to tidy up.
    if (process.platform !== 'win32') child.kill(signal);
  };
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);
  return new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('exit', (status, signal) => resolve(status ?? 128 + constants.signals[signal ?? 'SIGKILL']));
  }).finally(() => {
    for (const signal of FORWARDED_SIGNALS) process.off(signal, forward);
  });
}
