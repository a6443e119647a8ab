import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { formatBytes, formatCount, formatFigure, formatSeconds } from '../../core/exports/amounts.ts';
import { precisionReport } from '../../core/exports/precision-report.ts';
import { InputError } from '../../core/model/input-error.ts';
import { percent } from '../../core/model/wording.ts';
import { type LabOptions, type LabProgress, studyPrecisions } from '../../core/solver/lab/precision-lab.ts';
import {
  adviseMode,
  type Curve,
  describeAdvice,
  isWithin,
  modeName,
  type PrecisionStudy,
} from '../../core/solver/lab/study.ts';
import { modeFigures, stationRows } from '../../core/solver/lab/tables.ts';
import { planRun } from '../../core/solver/plan.ts';
import { writeWhole } from '../io/whole-files.ts';
import { chooseBackend, type SolverFlags, tuningFor, withBackend } from './device.ts';
import { located, openInput } from './input.ts';
import { type ProgressDisplay, showProgress } from './progress.ts';
import { print, printJson, say, table } from './terminal.ts';
import { requireWritable } from './writable.ts';

interface LabFlags extends SolverFlags, Pick<LabOptions, 'reference' | 'modes'> {
  /** In per cent. */
  readonly tolerance: number;
  readonly out?: string;
}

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
  const options = { ...tuningFor({}), reference: flags.reference, modes: flags.modes, onProgress };
  const study = await withBackend(chooseBackend({ ...flags, precision: 'single' }), (device) =>
    located(input, () => studyPrecisions(input.model, device, options)),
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
  const { name, elements, steps, band, modes, missing, warnings } = study;
  const heading = `${name}: ${formatCount(elements)} elements, ${formatCount(steps)} steps, against ${modes[0].precision}, up to ${formatFigure(band)} Hz`;
  const compared =
    modes.length > 1 && modes[0].traces.length > 0 ? [table(stationRows(study), 2), timeTable(study)] : [];
  const reasons = [...missing.map(({ reason }) => reason), ...warnings].join('\n');
  return [heading, modeTable(study, tolerance), ...compared, reasons, describeAdvice(study, tolerance)]
    .filter(Boolean)
    .join('\n\n');
}

function modeTable(study: PrecisionStudy, tolerance: number): string {
  const figures = modeFigures(study);
  const rows = study.modes.map((mode) => [
    modeName(mode.precision),
    !mode.differences ? 'reference' : isWithin(mode, tolerance) ? 'within' : 'TOO FAR',
    formatSeconds(mode.secondsPerStep),
    formatBytes(mode.deviceBytes),
    ...figures.of(mode),
  ]);
  return table([['Mode', '', 'Step', 'Memory', ...figures.headings], ...rows], 2);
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
