import { say } from './terminal.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** One Ctrl-C comes several times over: from the terminal, and from each launcher that passes it on. */
const ECHO_MS = 1000;

const controller = new AbortController();
export const CANCELLED = controller.signal;
let first: number | undefined;
let isQuiet = false;

/** Asks the run to stop at a checkpoint. */
export function cancel(): void {
  if (first !== undefined) return;
  first = performance.now();
  if (!isQuiet) say('\nStopping at a checkpoint. Press Ctrl-C again to leave without one.');
  controller.abort();
}

function onSignal(signal: NodeJS.Signals): void {
  if (signal === 'SIGINT' && first !== undefined && performance.now() - first > ECHO_MS) process.exit(1);
  cancel();
}

/** From now on the first signal asks the run to stop, and a later Ctrl-C ends the process at once. */
export function cancelOnSignal({ quietly = false }: { quietly?: boolean } = {}): void {
  isQuiet = quietly;
  for (const signal of SIGNALS) if (!process.listeners(signal).includes(onSignal)) process.on(signal, onSignal);
}
