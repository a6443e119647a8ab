import type { Command } from 'commander';
import { RUN_FORMATS } from '../../core/exports/run-formats.ts';
import { INPUT_HELP, listOf, positiveNumber, solverCommand, variantOption } from './options.ts';
import { run } from './run.ts';

export function defineRun(program: Command): void {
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
}
