import { say } from './terminal.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** One Ctrl-C comes several times over: from the terminal, and from each launcher that passes it on. */
const ECHO_MS = 1000;

const controller = new AbortController();
export const CANCELLED = controller.signal;
let first: number | undefined;

function onSignal(signal: NodeJS.Signals): void {
  if (first === undefined) {
    first = performance.now();
    say('\nStopping at a checkpoint. Press Ctrl-C again to leave without one.');
    controller.abort();
  } else if (signal === 'SIGINT' && performance.now() - first > ECHO_MS) {
    process.exit(1);
  }
}

/** From now on the first signal asks the run to stop, and a later Ctrl-C ends the process at once. */
export function cancelOnSignal(): void {
  for (const signal of SIGNALS) if (!process.listeners(signal).includes(onSignal)) process.on(signal, onSignal);
}
