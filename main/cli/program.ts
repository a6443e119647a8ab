import { Command, CommanderError, Option } from 'commander';
import { FILE_USES } from '../../core/formats/import/file-use.ts';
import { errorData } from '../../core/model/error-data.ts';
import { describeProblem, InputError } from '../../core/model/input-error.ts';
import { BackendError } from '../../core/solver/backend.ts';
import { DEFAULT_TOLERANCE } from '../../core/solver/lab/study.ts';
import { PRECISIONS } from '../../core/solver/precision.ts';
import { VERSION } from '../../core/version.ts';
import { bench } from './bench.ts';
import { check } from './check.ts';
import { devices } from './devices.ts';
import { importFiles } from './import.ts';
import { launchOf } from './mpi/launch.ts';
import { INPUT_HELP, jsonOption, listOf, positiveNumber, solverCommand, variantOption } from './options.ts';
import { precisionLab } from './precision.ts';
import { defineResponseCommands } from './response-commands.ts';
import { defineRun } from './run-command.ts';
import { RunFailure } from './simulate.ts';
import { defineSweep } from './sweep-command.ts';
import { defineTraceCommands } from './trace-commands.ts';
import { tuneDevice } from './tune.ts';
import { say, sayFirst } from './terminal.ts';

const EXIT_FAILED = 1;
const EXIT_BAD_INPUT = 2;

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
    .hook('preAction', (_, command) => requireFitForRanks(command))
    .exitOverride();

  defineRun(program);
  defineResponseCommands(program);
  defineSweep(program);

  solverCommand(program, 'check', 'check a model and show what its run will cost')
    .argument('<input>', INPUT_HELP)
    .action(check);

  defineImport(program);
  defineTraceCommands(program);

  solverCommand(program, 'bench', 'measure time per step and per kernel, bandwidth and memory')
    .argument(
      '[input...]',
      `${INPUT_HELP}; or one sparse matrix (.mtx) (default: a built-in model sized for the device)`,
    )
    .addOption(variantOption())
    .option('--roofline <file.svg>', 'also draw the roofline into this file')
    .option('--contractions', 'time the ways of doing the contractions side by side, at degrees 4 and 7')
    .action(bench);

  solverCommand(program, 'precision', 'run a model in each precision, and show its error, speed and memory')
    .argument('<input>', INPUT_HELP)
    .option('--tolerance <percent>', 'the misfit that you can accept', positiveNumber, 100 * DEFAULT_TOLERANCE)
    .option('--modes <names>', 'which precisions to try, with commas (default: all)', listOf('precision', PRECISIONS))
    .addOption(
      new Option(
        '--reference <name>',
        'what to compare with (default: double, if it takes about a minute or less)',
      ).choices(['double', 'single']),
    )
    .option('--out <dir>', 'also write precision.json, and the curves and overlaid traces as precision.svg')
    .action(precisionLab);

  solverCommand(program, 'tune', "time the GPU's kernel variants afresh, and keep the fastest")
    .argument('[input...]', 'tune for models like these (default: large and small, with and without attenuation)')
    .action(tuneDevice);

  program
    .command('devices')
    .description('list what can compute here, and test each against a closed form')
    .addOption(jsonOption())
    .action(devices);

  return program;
}

/** Under a launcher of MPI, every rank would do another command whole, and write over the others' files. */
function requireFitForRanks(command: Command): void {
  if (!launchOf() || command.name() === 'run' || !command.options.some(({ long }) => long === '--out')) return;
  throw new InputError({
    message: `Only run is shared among ranks, and ${command.name()} was started as one of several.`,
    remedy: 'Start it by itself, or set LOBATTO_MPI=off if each has an --out of its own.',
  });
}

function defineImport(program: Command): void {
  program
    .command('import')
    .description('show what files of sources, stations, ground and recordings hold, and make a model of them')
    .argument('<files...>', 'files or folders of them, or one SPECFEM3D folder')
    .option('--out <model.yaml>', 'write a model file that names them (default: only show them)')
    .option('--into <model.yaml>', 'begin from this model, and not from a new one')
    .option('--replace', "take out that model's own sources or receivers, where the files give some")
    .option('--fit', "fit that model's domain to its sources and stations; a new model's always is")
    .option('--as <uses>', `what each file is for, in order: auto, ${FILE_USES.join(', ')}`, (list) =>
      list.split(',').flatMap((use) => listOf('use', ['auto', ...FILE_USES])(use)),
    )
    .option('--event <name>', 'which of several events: its name, its number from 1, or all')
    .option('--variable <name>', 'which of several grids in a netCDF file')
    .option('--frequency <Hz>', 'the highest frequency to carry', positiveNumber)
    .option('--duration <s>', 'the length of the traces', positiveNumber)
    .addOption(jsonOption())
    .action(importFiles);
}

function report(error: unknown): number {
  // Commander has already printed its message, or the help or version that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
  if (error instanceof InputError) {
    sayFirst('error', error.problems.map(describeProblem));
    return EXIT_BAD_INPUT;
  }
  const { message, code } = errorData(error);
  const isOfDisk = /^(E[A-Z]+|SQLITE_\w+)$/.test(code ?? '');
  if (error instanceof RunFailure || error instanceof BackendError || isOfDisk) say(`error: ${message}`);
  else console.error(error);
  return EXIT_FAILED;
}
