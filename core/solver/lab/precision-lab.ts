import { errorData } from '../../model/error-data.ts';
import { InputError } from '../../model/input-error.ts';
import { type Model, MOTIONS } from '../../model/schema.ts';
import { type Backend, BackendError, DeviceLost } from '../backend-types.ts';
import { openBackend } from '../backend.ts';
import { collectRun } from '../collect.ts';
import { withBench } from '../measure/benchmark.ts';
import type { MeasurementStore } from '../measure/kept.ts';
import { medianOf } from '../measure/timing.ts';
import { planRun } from '../plan.ts';
import { type Precision, PRECISIONS } from '../precision.ts';
import type { Progress, RunRecord } from '../run-types.ts';
import type { PeakMaps } from '../views.ts';
import { Comparer, type Outcome } from './differences.ts';
import type { MissingMode, ModeResult, PrecisionStudy } from './study.ts';

export interface LabProgress extends Progress {
  readonly precision: Precision;
  /** Counted from 0, among `modes` runs. */
  readonly mode: number;
  readonly modes: number;
}

export interface LabOptions {
  /** By default double, where that is affordable. */
  readonly reference?: 'double' | 'single';
  /** Those to try; by default all. */
  readonly modes?: readonly Precision[];
  readonly measurements?: MeasurementStore;
  onTuning?(message: string): void;
  onProgress?(progress: LabProgress): void | Promise<void>;
}

/** Points times steps: about a minute of the plain executor. */
const AFFORDABLE_WORK = 1.5e8;
/** Peak maps come with frames, of which this leaves few. */
const FRAME_BYTES = 4e6;
const ROUND_SECONDS = 0.05;
const NO_STATIONS =
  'No station recorded any motion, so no seismogram was compared. Add receivers, or run for longer, before you trust the advice.';

/** Rounding shows most in acceleration, and drift in displacement, whatever the model itself records. */
function withEveryMotion(model: Model): Model {
  return { ...model, record: [...new Set([...MOTIONS, ...model.record])] };
}

async function runMode(
  model: Model,
  backend: Backend,
  options: Omit<LabOptions, 'onProgress'>,
  onProgress: (progress: Progress) => void | Promise<void>,
): Promise<Outcome & { record: RunRecord; secondsPerStep: number }> {
  const [times, values]: number[][] = [[], []];
  let peaks!: PeakMaps;
  let first: Progress | undefined;
  const { record, traces } = await collectRun(model, backend, {
    ...options,
    frameBudgetBytes: FRAME_BYTES,
    onProgress(progress): void | Promise<void> {
      first ??= progress;
      return onProgress(progress);
    },
    onPeaks: (maps) => void (peaks = maps),
    onEnergy: (time, joules) => void (times.push(time), values.push(joules)),
  });
  if (record.status === 'failed') throw new (record.deviceLost ? DeviceLost : BackendError)(record.error);
  // On a GPU a short run is mostly waiting, and the maps and energies take their share, so steps are timed by themselves.
  const secondsPerStep = backend.info.hardware
    ? await withBench(model, backend, { variant: record.variant, roundSeconds: ROUND_SECONDS }, ({ round }) =>
        medianOf(round),
      )
    : // A software adapter compiles its kernels during the first steps.
      first && first.step < record.steps
      ? (record.loopSeconds - first.secondsElapsed) / (record.steps - first.step)
      : record.loopSeconds / record.steps;
  const energy = { start: times[0], interval: (times.at(1) ?? times[0]) - times[0], values };
  return { record, traces, peaks, energy, secondsPerStep };
}

/** Runs a model in each precision that the device has, and compares each with the reference. */
export async function studyPrecisions(
  given: Model,
  device: Backend,
  options: LabOptions = {},
): Promise<PrecisionStudy> {
  const model = withEveryMotion(given);
  const { elements, points, steps: plannedSteps, band } = planRun(model);
  const { reference = points * plannedSteps <= AFFORDABLE_WORK ? 'double' : 'single' } = options;
  const missing: MissingMode[] = [];
  const giveUp = (precision: Precision, error: unknown, preface: string = ''): void => {
    if (error instanceof DeviceLost || !(error instanceof InputError || error instanceof BackendError)) throw error;
    missing.push({ precision, reason: preface + errorData(error).message });
  };
  const backends = [reference === 'double' ? await openBackend('cpu', undefined) : device.inPrecision('single')];
  for (const precision of PRECISIONS) {
    if (precision === 'double' || precision === reference || options.modes?.includes(precision) === false) continue;
    try {
      backends.push(device.inPrecision(precision));
    } catch (error) {
      giveUp(precision, error);
    }
  }

  const modes: ModeResult[] = [];
  const records: RunRecord[] = [];
  let comparer: Comparer | undefined;
  for (const [mode, backend] of backends.entries()) {
    const { precision, adapter } = backend.info;
    try {
      const { record, secondsPerStep, ...outcome } = await runMode(model, backend, options, (progress) =>
        options.onProgress?.({ ...progress, precision, mode, modes: backends.length }),
      );
      const differences = comparer?.differences(outcome);
      comparer ??= new Comparer(outcome, band);
      const traces = comparer.shownTraces(outcome);
      records.push(record);
      modes.push({ precision, adapter, secondsPerStep, deviceBytes: record.deviceBytes, traces, differences });
    } catch (error) {
      if (mode === 0) throw error;
      giveUp(precision, error, `The run in ${precision} failed. `);
    }
  }
  const warnings = new Set(
    records.flatMap((record) => record.warnings.map(({ message, remedy }) => `${message} ${remedy}`)),
  );
  if (modes[0].traces.length === 0) warnings.add(NO_STATIONS);
  const inSoftware = device.info.backend === 'gpu' && !device.info.hardware;
  return {
    name: model.name,
    elements,
    steps: records[0].steps,
    band,
    inSoftware,
    modes,
    missing,
    warnings: [...warnings],
  };
}
