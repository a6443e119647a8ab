import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { TRACE_FORMATS, type TraceFormat } from '../../core/formats/trace-formats.ts';
import { describeProblem, InputError } from '../../core/model/input-error.ts';
import { BackendError } from '../../core/solver/backend.ts';
import { VERSION } from '../../core/version.ts';
import { bench } from './bench.ts';
import { check } from './check.ts';
import { compare } from './compare.ts';
import { devices } from './devices.ts';
import { run, RunFailure } from './run.ts';
import { say, sayFirst } from './terminal.ts';

const EXIT_FAILED = 1;
const EXIT_BAD_INPUT = 2;

const INPUT_HELP = 'a model file (.yaml, .yml, .json), a project (.lobatto) or a SPECFEM3D folder';

/** Does what the arguments ask, and gives the exit status. */
export async function runCommandLine(args: readonly string[]): Promise<number> {
  try {
    await defineCommands().parseAsync(args, { from: 'user' });
    return 0;
  } catch (error) {
    return report(error);
  }
}

function defineCommands(): Command {
  const program = new Command('lobatto')
    .description('Simulates seismic waves in three dimensions with spectral elements.')
    .version(VERSION)
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();

  solverCommand(program, 'run', 'run a model and write its seismograms')
    .argument('<input>', INPUT_HELP)
    .requiredOption('--out <dir>', 'the folder for run.json and seismograms/')
    .option(
      '--format <names>',
      `${TRACE_FORMATS.join(', ')}, or several with commas (default: specfem for a SPECFEM3D folder, else csv)`,
      parseFormats,
    )
    .option('--save <file.lobatto>', 'also put the run into this project, which is made if need be')
    .action(run);

  solverCommand(program, 'check', 'check a model and show what its run will cost')
    .argument('<input>', INPUT_HELP)
    .action(check);

  program
    .command('compare')
    .description('show the misfit between two sets of traces')
    .argument('<a>', 'the traces to judge: a folder or a file')
    .argument('<b>', 'the reference: a folder or a file')
    .addOption(jsonOption())
    .action(compare);

  solverCommand(program, 'bench', 'measure time per step, bandwidth and memory')
    .argument('[input...]', `${INPUT_HELP} (default: a built-in model sized for the device)`)
    .action(bench);

  program.command('devices').description('list what can compute here').addOption(jsonOption()).action(devices);

  return program;
}

function solverCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .addOption(
      new Option('--backend <name>', 'auto takes a hardware GPU, else the CPU; gpu takes any WebGPU adapter')
        .choices(['auto', 'gpu', 'cpu'])
        .default('auto'),
    )
    .addOption(
      new Option('--precision <name>', 'single runs on a GPU, double on the CPU').choices(['single', 'double']),
    )
    .option('--model <name>', 'which model to take from a project that holds several')
    .addOption(jsonOption());
}

function jsonOption(): Option {
  return new Option('--json', 'print the result as JSON');
}

function parseFormats(list: string, earlier: readonly TraceFormat[] = []): TraceFormat[] {
  const formats = list.split(',').map((name) => {
    const format = TRACE_FORMATS.find((known) => known === name.trim().toLowerCase());
    if (!format)
      throw new InvalidArgumentError(`There is no format "${name}". Choose from ${TRACE_FORMATS.join(', ')}.`);
    return format;
  });
  return [...new Set([...earlier, ...formats])];
}

function report(error: unknown): number {
  // Commander has already printed its message, or the help or version that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
  if (error instanceof InputError) {
    sayFirst('error', error.problems.map(describeProblem));
    return EXIT_BAD_INPUT;
  }
  const foreseen = error instanceof RunFailure || error instanceof BackendError;
  if (foreseen) say(`error: ${error.message}`);
  else console.error(error);
  return EXIT_FAILED;
}
