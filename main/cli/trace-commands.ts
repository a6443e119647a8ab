import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Size } from '../../core/exports/figure/layout.ts';
import { RUN_FORMATS } from '../../core/exports/run-formats.ts';
import { LIMITS } from '../../core/model/limits.ts';
import { QUANTITIES } from '../../core/model/schema.ts';
import { DEFAULT_DISPLAY, type ViewName } from '../../core/seismograms/settings.ts';
import { LEAST_PAGE } from '../../core/seismograms/view-files.ts';
import { ORDINATES } from '../../core/seismograms/views/response.ts';
import { ORDER_LABELS } from '../../core/seismograms/views/rows.ts';
import { VIEWS } from '../../core/seismograms/views/views.ts';
import { compare } from './compare.ts';
import { exportRun } from './export.ts';
import { filterOrder, jsonOption, listOf, numberWithin, positiveNumber, wholeNumberTo } from './options.ts';
import { plot, PLOT_FORMATS } from './plot.ts';

const PAGE_SIDES = [300, 5000];
const MOST_DAMPING_PERCENT = 30;

export function defineTraceCommands(program: Command): void {
  defineCompare(program);
  defineExport(program);
  definePlot(program);
}

/** A command that takes the traces of a finished run. */
function traceCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .option('--run <number>', "which of a project's runs (default: the latest that is done)", positiveNumber)
    .option('--quantity <names>', `${QUANTITIES.join(', ')} (default: as recorded)`, listOf('quantity', QUANTITIES))
    .option('--low <Hz>', 'the low corner of a zero-phase Butterworth filter', positiveNumber)
    .option('--high <Hz>', 'its high corner', positiveNumber)
    .option('--order <n>', 'its order, from 1 to 8 (default: 4)', filterOrder)
    .option('--causal', 'filter forwards only');
}

/** One that also chooses among its stations. */
function choosingCommand(program: Command, name: string): Command {
  return traceCommand(program, name)
    .option('--stations <codes>', 'NAME or NETWORK.NAME, with * and ?, or several with commas', wordsOf)
    .option('--rotate', 'radial and transverse in place of east and north');
}

function wordsOf(list: string): string[] {
  return list.split(',').map((word) => word.trim());
}

function responseOption(): Option {
  return new Option('--response <paths...>', 'StationXML for the recordings, if it is not beside them');
}

function pageSize(text: string): Size {
  const [least, most] = PAGE_SIDES;
  const [width, height] = /^(\d+)[x×](\d+)$/i.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if (Math.min(width, height) >= least && Math.max(width, height) <= most) return { width, height };
  throw new InvalidArgumentError(`Give a width and a height from ${least} to ${most}, as in 1200x800.`);
}

function defineCompare(program: Command): void {
  traceCommand(program, 'compare')
    .description('show the misfit between two sets of traces, or between a run and recordings')
    .argument('<a>', 'the traces to judge: a folder or a file; against recordings, a run’s folder or a project')
    .argument('<b>', 'the reference: a folder or a file, or a model file that names recordings')
    .addOption(responseOption())
    .addOption(jsonOption())
    .action(compare);
}

function defineExport(program: Command): void {
  choosingCommand(program, 'export')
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
    .option('--sample-rate <Hz>', 'resample, without aliasing', positiveNumber)
    .addOption(jsonOption())
    .action(exportRun);
}

function definePlot(program: Command): void {
  const views = Object.keys(VIEWS) as ViewName[];
  const { order, gain, ordinate, damping } = DEFAULT_DISPLAY;
  const choice = (flag: string, help: string, names: string[]): Option => new Option(flag, help).choices(names);
  choosingCommand(program, 'plot')
    .description("draw a finished run's seismograms, record sections and spectra, as the app does")
    .argument('<run>', 'the --out folder of a run, or a project (.lobatto)')
    .requiredOption('--out <dir>', 'the folder for the figures')
    .option('--view <names>', `${views.join(', ')}, or several with commas (default: traces)`, listOf('view', views))
    .option('--format <names>', 'svg, csv for the values drawn, or both (default: svg)', listOf('format', PLOT_FORMATS))
    .option('--component <codes>', 'of a section or gather, such as Z or R,T (default: each)', (list) =>
      wordsOf(list.toUpperCase()),
    )
    .option(
      '--source <number>',
      'the one that distances and azimuths are measured from',
      wholeNumberTo(LIMITS.sources),
      1,
    )
    .option('--from <s>', 'the start of the time axis', numberWithin())
    .option('--to <s>', 'its end', numberWithin())
    .addOption(
      choice('--sort <order>', 'of the stations of a section or gather', Object.keys(ORDER_LABELS)).default(order),
    )
    .addOption(
      choice('--scale <kind>', "of amplitudes (default: shared by a station's traces, each in a section or gather)", [
        'shared',
        'each',
      ]),
    )
    .option('--gain <factor>', 'of a section or gather', positiveNumber, gain)
    .addOption(choice('--ordinate <name>', 'of a response spectrum', Object.keys(ORDINATES)).default(ordinate))
    .option('--damping <percent>', 'of its oscillator', numberWithin(0, MOST_DAMPING_PERCENT), 100 * damping)
    .option('--overlay <path>', 'another run, or recordings: a file, a folder, or a model file that names them')
    .option('--overlay-run <number>', "which run of the overlay's project, or of the same project", positiveNumber)
    .addOption(responseOption())
    .option('--no-difference', 'leave out the difference from the overlay')
    .addOption(
      new Option('--size <WxH>', 'of a figure, in pixels')
        .argParser(pageSize)
        .default(LEAST_PAGE, `${LEAST_PAGE.width}x${LEAST_PAGE.height}`),
    )
    .addOption(jsonOption())
    .action(plot);
}
