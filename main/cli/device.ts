import envPaths from 'env-paths';
import { InputError } from '../../core/model/input-error.ts';
import { BackendError, openBackend, type Backend } from '../../core/solver/backend.ts';
import type { VariantOptions } from '../../core/solver/measure/tuning.ts';
import { describePrecision } from '../../core/solver/precision.ts';
import type { BackendChoice, DeviceInfo, Precision } from '../../core/solver/run-types.ts';
import { measurementsIn } from '../io/measurements.ts';
import { nodeThreads } from '../io/threads.ts';
import { hasGpuDevice, openDawn } from './dawn.ts';
import { say } from './terminal.ts';

/** The flags that every command which uses the solver takes. */
export interface SolverFlags {
  readonly backend: BackendChoice;
  readonly precision?: Precision;
  readonly threads?: number;
  readonly variant?: string;
  readonly model?: string;
  readonly json?: boolean;
}

/** What to open, and on how many threads if it turns out to be the CPU in single precision. */
export interface DeviceChoice {
  readonly choice: BackendChoice;
  readonly precision?: Precision;
  readonly threads?: number;
}

/** Only the CPU has double precision, and that is what `--backend cpu` means unless single is asked for. */
export function chooseBackend({ backend, precision, threads }: SolverFlags): DeviceChoice {
  if (backend === 'gpu' && precision === 'double') {
    throw new InputError({
      message: '--precision double cannot be had with --backend gpu: WebGPU has no 64-bit floats.',
      remedy: 'Use --backend cpu, or leave --precision out.',
    });
  }
  return {
    choice: precision === 'double' ? 'cpu' : backend === 'cpu' && precision ? 'simd' : backend,
    precision,
    threads,
  };
}

/** In the device's own precision. */
export async function openDevice({ choice, threads }: DeviceChoice): Promise<Backend> {
  const wantsDawn = choice === 'gpu' || (choice === 'auto' && hasGpuDevice());
  const { gpu, failure } = wantsDawn ? await openDawn() : {};
  if (failure && choice === 'gpu') throw new BackendError(`${failure}. Use --backend cpu.`);
  if (failure) say(`${failure}.`);
  const backend = await openBackend(choice, gpu, nodeThreads(threads));
  if (choice === 'auto' && backend.info.backend === 'cpu') say('There is no hardware GPU, so the CPU takes over.');
  return backend;
}

export async function withBackend<Result>(
  choice: DeviceChoice,
  work: (backend: Backend) => Promise<Result>,
): Promise<Result> {
  const backend = await openDevice(choice);
  try {
    return await work(choice.precision ? backend.inPrecision(choice.precision) : backend);
  } finally {
    backend.dispose();
  }
}

export const CACHE_FOLDER = process.env.LOBATTO_CACHE || envPaths('lobatto', { suffix: '' }).cache;

export function tuningFor({ variant }: Pick<SolverFlags, 'variant'>): VariantOptions {
  const onUnwritable = ({ message }: Error): void =>
    say(
      `warning: The device's timings could not be kept (${message}). Set LOBATTO_CACHE to a folder that can be written.`,
    );
  return { variant, measurements: measurementsIn(CACHE_FOLDER, onUnwritable), onTuning: say };
}

export function describeDevice({ backend, adapter, hardware, precision }: DeviceInfo): string {
  const kind = backend === 'cpu' ? '' : `${hardware ? 'GPU' : 'software WebGPU'}, `;
  return `${adapter} (${kind}${describePrecision(precision)})`;
}
