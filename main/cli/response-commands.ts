import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAP_FORMATS } from '../../core/exports/response/answer-files.ts';
import { readFrequencies } from '../../core/formats/frequency-list.ts';
import { typedNumber } from '../../core/formats/typed-number.ts';
import { look } from '../../core/model/schema/responses.ts';
import { type Question, questionSchema } from '../../core/response/question.ts';
import { HARMONIC_METHODS, PRECONDITIONERS, SOLVE_PRECISIONS } from '../../core/response/results.ts';
import { INPUT_HELP, listOf, positiveNumber, solverCommand } from './options.ts';
import { solve, type SolveFlags } from './solve.ts';

export function defineResponseCommands(program: Command): void {
  solveCommand(program, 'static', 'find how far the ground moves for good, as GPS and InSAR measure it')
    .addOption(
      new Option('--preconditioner <name>', 'of the linear solver (default: two-level)').choices(PRECONDITIONERS),
    )
    .option('--tolerance <residual>', 'the relative residual to reach (default: 1e-8; in single, 1e-5)', tolerance)
    .option(
      '--look <azimuth,incidence>',
      'also map the line of sight and fringes of a radar that looks this way: degrees from north, and from the vertical',
      lookAngles,
    )
    .option('--wavelength <m>', "of that radar (default: the model's, else 0.0555)", positiveNumber);

  solveCommand(program, 'harmonic', 'find the steady response at chosen frequencies, and map its amplification')
    .addOption(
      new Option(
        '--method <name>',
        'transform (the default) takes every frequency from one run through time; gmres solves for each directly',
      ).choices(HARMONIC_METHODS),
    )
    .option(
      '--tolerance <share>',
      'what the transform may still change by (default: 0.005), or the residual of gmres (default: 1e-5)',
      tolerance,
    )
    .option(
      '--frequencies <Hz...>',
      "numbers, or FROM:TO:STEP (default: the model's)",
      (text, earlier: number[] = []) => readFrequencies(`${earlier.join(' ')} ${text}`),
    );
}

function solveCommand(program: Command, kind: Question['kind'], description: string): Command {
  const precision = new Option(
    '--precision <name>',
    'of the linear solver (default: refined on a GPU, double on the CPU)',
  );
  return solverCommand(program, kind, description, precision.choices(SOLVE_PRECISIONS))
    .argument('<input>', INPUT_HELP)
    .requiredOption('--out <dir>', `the folder for ${kind}.json, the table of stations and the maps`)
    .option(
      '--format <names>',
      `of the maps: ${MAP_FORMATS.join(', ')}, or several with commas (default: all)`,
      listOf('format', MAP_FORMATS),
    )
    .option('--save <file.lobatto>', 'also put the result into this project, which is made if need be')
    .action((path: string, flags: SolveFlags) => solve(kind, path, flags));
}

function tolerance(text: string): number {
  const { data } = questionSchema.shape.tolerance.safeParse(typedNumber(text));
  if (data) return data;
  throw new InvalidArgumentError('Give a number between 0 and 1, such as 1e-8.');
}

function lookAngles(text: string): SolveFlags['look'] {
  const [azimuth, incidence, ...more] = text.split(',').map(typedNumber);
  const { data } = look.omit({ wavelength: true }).safeParse({ azimuth, incidence });
  if (data && more.length === 0) return data;
  throw new InvalidArgumentError('Give the azimuth, a comma, and an incidence from 0 to 90, such as 78,39.');
}
