import { type Command, InvalidArgumentError, Option } from 'commander';
import { traceChoice } from '../../core/formats/trace-choice.ts';
import { PRECISIONS } from '../../core/solver/precision.ts';

const MOST_THREADS = 1024;

export const INPUT_HELP = 'a model file (.yaml, .yml, .json), a project (.lobatto) or a SPECFEM3D folder';

function runPrecisionOption(): Option {
  const help = 'double is on the CPU, where it is the default of --backend cpu; those after single need WebGPU';
  return new Option('--precision <name>', help).choices(PRECISIONS);
}

export function solverCommand(
  program: Command,
  name: string,
  description: string,
  precision: Option = runPrecisionOption(),
): Command {
  return program
    .command(name)
    .description(description)
    .addOption(
      new Option('--backend <name>', 'auto takes a hardware GPU, else the CPU; gpu takes any WebGPU adapter')
        .choices(['auto', 'gpu', 'cpu'])
        .default('auto'),
    )
    .addOption(precision)
    .option('--threads <count>', 'for the CPU in single precision (default: every core)', wholeNumberTo(MOST_THREADS))
    .option('--model <name>', 'which model to take from a project that holds several')
    .addOption(jsonOption());
}

export function variantOption(): Option {
  return new Option('--variant <name>', "the GPU's kernels, as run.json names them (default: the fastest here)");
}

export function jsonOption(): Option {
  return new Option('--json', 'print the result as JSON');
}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (value > 0 && Number.isFinite(value)) return value;
  throw new InvalidArgumentError('Give a number above 0, with a decimal point.');
}

export function numberWithin(least: number = -Infinity, most: number = Infinity): (text: string) => number {
  return (text: string) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (value >= least && value <= most && Number.isFinite(value)) return value;
    const range = Number.isFinite(least) ? ` from ${least} to ${most}` : '';
    throw new InvalidArgumentError(`Give a number${range}, with a decimal point.`);
  };
}

export function wholeNumberTo(most: number): (text: string) => number {
  return (text: string) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}

/** Reads names with commas between them, in any letter case. The flag may also be given again. */
export function listOf<Name extends string>(
  what: string,
  names: readonly Name[],
): (list: string, earlier?: Name[]) => Name[] {
  return (list: string, earlier: Name[] = []) => {
    const given = list.split(',').map((word) => {
      const name = names.find((known) => known.toLowerCase() === word.trim().toLowerCase());
      if (!name) throw new InvalidArgumentError(`There is no ${what} "${word}". Choose from ${names.join(', ')}.`);
      return name;
    });
    return [...new Set([...earlier, ...given])];
  };
}

export function filterOrder(text: string): number {
  const { data } = traceChoice.shape.order.safeParse(Number(text));
  if (data) return data;
  throw new InvalidArgumentError('Give a whole number from 1 to 8.');
}
