import { say } from './terminal.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** One Ctrl-C comes several times over: from the terminal, and from each launcher that passes it on. */
const ECHO_MS = 1000;

/** From now on the first signal asks the run to stop, and a later Ctrl-C ends the process at once. */
export function cancelOnSignal(controller: AbortController): void {
  let first: number | undefined;
  const onSignal = (signal: NodeJS.Signals): void => {
    if (first === undefined) {
      first = performance.now();
      say('\nCancelling. Press Ctrl-C again to leave without saving.');
      controller.abort();
    } else if (signal === 'SIGINT' && performance.now() - first > ECHO_MS) {
      process.exit(1);
    }
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
}
