import { type Command, InvalidArgumentError, Option } from 'commander';
import { RUN_FORMATS } from '../../core/exports/run-formats.ts';
import { listOf, positiveNumber, solverCommand, variantOption } from './options.ts';
import { DEFAULT_FRAMES_MEGABYTES } from './sweep-runner.ts';
import { sweep } from './sweep.ts';

function wholeNumber(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number.');
}

export function defineSweep(program: Command): void {
  solverCommand(program, 'sweep', "run a model's variations, here or through Slurm; again, it runs only what is left")
    .argument('<input>', 'a model file or a project whose model has a sweep, or the folder of a sweep')
    .option('--out <dir>', 'the folder for the runs, the tables and the SEG-Y file (not needed for a folder)')
    .option(
      '--format <names>',
      `also write each run in these: ${RUN_FORMATS.join(', ')}, or several with commas`,
      listOf('format', RUN_FORMATS),
    )
    .option(
      '--frames <MB>',
      `for paraview and geotiff: the most that a run's frames take (default: ${DEFAULT_FRAMES_MEGABYTES})`,
      positiveNumber,
    )
    .option('--save <project>', 'also put the sweep into this project (.lobatto), or add the runs that it lacks')
    .option('--replace', 'delete the runs in the folder that the model or the precision no longer gives')
    .addOption(new Option('--collect', 'run nothing, and write the results of what is done').conflicts('slurm'))
    .option('--checkpoint-every <seconds>', 'of wall-clock time (default: a minute or more)', positiveNumber)
    .addOption(variantOption())
    .optionsGroup('Slurm:')
    .option('--slurm', 'run nothing here, and write a job array into the folder; it remembers these options')
    .addOption(
      new Option('--submit', 'also submit the tasks that are left').implies({ slurm: true }).conflicts('collect'),
    )
    .option('--partition <name>', 'the partition')
    .option('--account <name>', 'the account to charge')
    .option('--gpus <[type:]count>', 'for each task; 0 runs on the CPU (default: 1)')
    .option('--cpus <count>', 'cores for each task (default: 2 with a GPU, else 8)', wholeNumber)
    .option('--memory <GB>', 'for each task (default: from the Plan)', wholeNumber)
    .option('--time <limit>', 'for each task: minutes, H:MM:SS or D-HH:MM (default: from the Plan)')
    .option('--runs-per-task <count>', 'several short runs to a task share its set-up (default: 1)', wholeNumber)
    .option('--at-once <count>', 'the most tasks that run at a time', wholeNumber)
    .option(
      '--sbatch <option>',
      'any other option of sbatch, as in --sbatch=--qos=long; may be given again',
      (option, earlier: string[] = []) => [...earlier, option],
    )
    .addOption(
      new Option('--task <number>', 'run one task of the array, as the job script does')
        .argParser(wholeNumber)
        .conflicts(['slurm', 'submit', 'collect', 'out', 'save', 'replace']),
    )
    .option('--needs-card', 'fail on a software adapter, as a task that was given a GPU does')
    .action(sweep);
}
