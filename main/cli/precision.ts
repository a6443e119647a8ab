import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { descending, range, sort } from 'd3-array';
import { precisionReport } from '../../core/exports/precision-report.ts';
import { InputError } from '../../core/model/input-error.ts';
import { quantityName } from '../../core/model/traces.ts';
import { openBackend } from '../../core/solver/backend.ts';
import { type LabOptions, type LabProgress, studyPrecisions } from '../../core/solver/lab/precision-lab.ts';
import {
  adviseMode,
  type Curve,
  describeAdvice,
  isWithin,
  largestOf,
  modeName,
  percent,
  type PrecisionStudy,
  worstByQuantity,
} from '../../core/solver/lab/study.ts';
import { planRun } from '../../core/solver/plan.ts';
import { writeWhole } from '../io/whole-files.ts';
import { chooseBackend, type SolverFlags, tuningFor, withBackend } from './device.ts';
import { located, openInput } from './input.ts';
import { type ProgressDisplay, showProgress } from './progress.ts';
import { formatBytes, formatCount, formatFigure, formatSeconds, print, printJson, say, table } from './terminal.ts';
import { requireWritable } from './writable.ts';

interface LabFlags extends SolverFlags, Pick<LabOptions, 'reference' | 'modes'> {
  /** In per cent. */
  readonly tolerance: number;
  readonly out?: string;
}

const MOST_ROWS = 24;
const STRETCHES = 6;

export async function precisionLab(path: string, flags: LabFlags): Promise<void> {
  if (flags.precision) {
    throw new InputError({
      message: 'The lab tries every precision.',
      remedy: 'Leave --precision out, or name some with --modes.',
    });
  }
  if (flags.out !== undefined) requireWritable(flags.out, 'folder', '--out');
  const input = await openInput(path, flags.model);
  await located(input, () => planRun(input.model));
  let shown: { mode: number; display: ProgressDisplay } | undefined;
  function onProgress(progress: LabProgress): void {
    const { mode, modes, precision, steps } = progress;
    if (shown?.mode !== mode) {
      shown?.display.stop();
      say(`Running ${modeName(precision)} (${mode + 1} of ${modes})...`);
      shown = { mode, display: showProgress(steps) };
    }
    shown.display.update(progress);
  }
  const plain = await openBackend('cpu', undefined);
  const options = { ...tuningFor({}), reference: flags.reference, modes: flags.modes, onProgress };
  const study = await withBackend(chooseBackend({ ...flags, precision: 'single' }), (device) =>
    located(input, () => studyPrecisions(input.model, { device, plain }, options)),
  ).finally(() => shown?.display.stop());

  const tolerance = flags.tolerance / 100;
  if (flags.out !== undefined) {
    mkdirSync(flags.out, { recursive: true });
    for (const [name, text] of Object.entries(precisionReport(study, tolerance)))
      writeWhole(join(flags.out, name), text);
    say(`The curves and the overlaid traces are in ${join(flags.out, 'precision.svg')}.`);
  }
  if (!flags.json) return print(describeStudy(study, tolerance));
  const modes = study.modes.map(({ traces, ...figures }) => figures);
  printJson({ tolerance, advised: adviseMode(study, tolerance).precision, ...study, modes });
}

function describeStudy(study: PrecisionStudy, tolerance: number): string {
  const { name, elements, steps, band, modes, missing } = study;
  const heading = `${name}: ${formatCount(elements)} elements, ${formatCount(steps)} steps, against ${modes[0].precision}, up to ${formatFigure(band)} Hz`;
  const compared = modes.length > 1 ? [stationTable(study), timeTable(study)] : [];
  const reasons = missing.map(({ reason }) => reason).join('\n');
  return [heading, modeTable(study, tolerance), ...compared, reasons, describeAdvice(study, tolerance)]
    .filter(Boolean)
    .join('\n\n');
}

function modeTable({ modes }: PrecisionStudy, tolerance: number): string {
  const quantities = [...new Set(modes.at(-1)?.differences?.stations.map(({ quantity }) => quantity))];
  const rows = modes.map((mode) => {
    const { precision, secondsPerStep, deviceBytes, differences } = mode;
    const worst = differences && worstByQuantity(differences);
    const figures = [
      ...quantities.map((quantity) => worst?.get(quantity)?.misfit),
      differences?.peaks && Math.max(differences.peaks.velocity, differences.peaks.acceleration),
      differences && largestOf(differences.drift),
    ];
    return [
      modeName(precision),
      !differences ? 'reference' : isWithin(mode, tolerance) ? 'within' : 'TOO FAR',
      formatSeconds(secondsPerStep),
      formatBytes(deviceBytes),
      ...figures.map((figure) => (figure === undefined ? '' : percent(figure))),
    ];
  });
  return table(
    [['Mode', '', 'Step', 'Memory', ...quantities.map(quantityName), 'peak maps', 'energy drift'], ...rows],
    2,
  );
}

function stationTable({ modes: [, ...modes] }: PrecisionStudy): string {
  const columns = modes.map(({ differences }) => differences?.stations ?? []);
  const worstAt = (row: number): number => Math.max(...columns.map((column) => column[row].misfit));
  const all = range(columns[0].length);
  const listed =
    all.length > MOST_ROWS ? sort(all, (a, b) => descending(worstAt(a), worstAt(b))).slice(0, MOST_ROWS) : all;
  const rows = listed.map((row) => [
    columns[0][row].station,
    quantityName(columns[0][row].quantity),
    ...columns.map((column) => percent(column[row].misfit)),
  ]);
  const heading = listed.length < all.length ? `Worst ${MOST_ROWS} of ${formatCount(all.length)}` : 'Station';
  return table([[heading, 'Misfit in', ...modes.map(({ precision }) => precision)], ...rows], 2);
}

function timeTable({ modes: [, ...modes] }: PrecisionStudy): string {
  const curves = modes.map(({ differences }) => differences?.error as Curve);
  const { start, interval, values } = curves[0];
  const length = Math.ceil(values.length / STRETCHES);
  const rows = range(0, values.length, length).map((first) => [
    `${formatFigure(start + (Math.min(first + length, values.length) - 0.5) * interval)} s`,
    ...curves.map((curve) => percent(Math.max(...curve.values.slice(first, first + length)))),
  ]);
  return table([['Largest error up to', ...modes.map(({ precision }) => precision)], ...rows], 1);
}
