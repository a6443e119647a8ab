import { runCommandLine } from './program.ts';

// A reader that has seen enough, such as `head`, is no reason to stop a run.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

const status = await runCommandLine(process.argv.slice(2));

// Dawn keeps the event loop alive, so the process has to be ended, but not before its pipes have drained.
for (const stream of [process.stdout, process.stderr]) await new Promise((drained) => stream.write('', drained));
process.exit(status);
