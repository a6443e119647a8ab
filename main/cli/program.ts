import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { RUN_FORMATS } from '../../core/exports/run-formats.ts';
import { FILE_USES } from '../../core/formats/import/file-use.ts';
import { errorData } from '../../core/model/error-data.ts';
import { describeProblem, InputError } from '../../core/model/input-error.ts';
import { QUANTITIES } from '../../core/model/schema.ts';
import { BackendError } from '../../core/solver/backend.ts';
import { DEFAULT_TOLERANCE } from '../../core/solver/lab/study.ts';
import { PRECISIONS } from '../../core/solver/precision.ts';
import { VERSION } from '../../core/version.ts';
import { bench } from './bench.ts';
import { check } from './check.ts';
import { compare } from './compare.ts';
import { devices } from './devices.ts';
import { exportRun } from './export.ts';
import { importFiles } from './import.ts';
import { precisionLab } from './precision.ts';
import { run } from './run.ts';
import { RunFailure } from './simulate.ts';
import { tuneDevice } from './tune.ts';
import { say, sayFirst } from './terminal.ts';

const EXIT_FAILED = 1;
const EXIT_BAD_INPUT = 2;
const MOST_THREADS = 1024;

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
      `${RUN_FORMATS.join(', ')}, or several with commas (default: specfem for a SPECFEM3D folder, else csv)`,
      listOf('format', RUN_FORMATS),
    )
    .option(
      '--frames <MB>',
      'for paraview and geotiff: the most that frames take, packed; their files are about twice that',
      positiveNumber,
      250,
    )
    .option('--save <file.lobatto>', 'also put the run into this project, which is made if need be')
    .option('--resume', 'go on from the checkpoint in the --out folder, if there is one')
    .option(
      '--checkpoint-every <seconds>',
      'of wall-clock time (default: a minute or more, to cost under 3 %)',
      positiveNumber,
    )
    .addOption(variantOption())
    .action(run);

  solverCommand(program, 'check', 'check a model and show what its run will cost')
    .argument('<input>', INPUT_HELP)
    .action(check);

  defineImport(program);
  defineCompare(program);
  defineExport(program);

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
      new Option(
        '--precision <name>',
        'double is on the CPU, where it is the default of --backend cpu; those after single need WebGPU',
      ).choices(PRECISIONS),
    )
    .option('--threads <count>', 'for the CPU in single precision (default: every core)', threadCount)
    .option('--model <name>', 'which model to take from a project that holds several')
    .addOption(jsonOption());
}

function variantOption(): Option {
  return new Option('--variant <name>', "the GPU's kernels, as run.json names them (default: the fastest here)");
}

function jsonOption(): Option {
  return new Option('--json', 'print the result as JSON');
}

/** A command that takes the traces of a finished run. */
function traceCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .option('--run <number>', "which of a project's runs (default: the latest that is done)", positiveNumber)
    .option('--quantity <names>', `${QUANTITIES.join(', ')} (default: as recorded)`, listOf('quantity', QUANTITIES))
    .option('--low <Hz>', 'the low corner of a zero-phase Butterworth filter of order 4', positiveNumber)
    .option('--high <Hz>', 'its high corner', positiveNumber)
    .option('--causal', 'filter forwards only');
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

function defineCompare(program: Command): void {
  traceCommand(program, 'compare')
    .description('show the misfit between two sets of traces, or between a run and recordings')
    .argument('<a>', 'the traces to judge: a folder or a file; against recordings, a run’s folder or a project')
    .argument('<b>', 'the reference: a folder or a file, or a model file that names recordings')
    .option('--response <paths...>', 'StationXML for the recordings, if it is not beside them')
    .addOption(jsonOption())
    .action(compare);
}

function defineExport(program: Command): void {
  traceCommand(program, 'export')
    .description('write a finished run, or a model, in other formats')
    .argument(
      '<run>',
      'the --out folder of a run, or a project (.lobatto); for deck and paraview, a model file will do',
    )
    .requiredOption('--out <dir>', 'the folder for the files')
    .requiredOption(
      '--format <names>',
      `${RUN_FORMATS.join(', ')}, or several with commas`,
      listOf('format', RUN_FORMATS),
    )
    .option('--stations <codes>', 'NAME or NETWORK.NAME, with * and ?, or several with commas', (list) =>
      list.split(',').map((code) => code.trim()),
    )
    .option('--rotate', 'radial and transverse in place of east and north')
    .option('--sample-rate <Hz>', 'resample, without aliasing', positiveNumber)
    .addOption(jsonOption())
    .action(exportRun);
}

function positiveNumber(text: string): number {
  const value = Number(text);
  if (value > 0 && Number.isFinite(value)) return value;
  throw new InvalidArgumentError('Give a number above 0, with a decimal point.');
}

function threadCount(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MOST_THREADS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_THREADS}.`);
}

/** Reads names with commas between them, in any letter case. The flag may also be given again. */
function listOf<Name extends string>(what: string, names: readonly Name[]): (list: string, earlier?: Name[]) => Name[] {
  return (list: string, earlier: Name[] = []) => {
    const given = list.split(',').map((word) => {
      const name = names.find((known) => known.toLowerCase() === word.trim().toLowerCase());
      if (!name) throw new InvalidArgumentError(`There is no ${what} "${word}". Choose from ${names.join(', ')}.`);
      return name;
    });
    return [...new Set([...earlier, ...given])];
  };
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
