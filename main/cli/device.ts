import { InputError } from '../../core/model/input-error.ts';
import { BackendError, openBackend, type Backend } from '../../core/solver/backend.ts';
import type { BackendChoice, DeviceInfo, Precision } from '../../core/solver/run-types.ts';
import { hasGpuDevice, openDawn } from './dawn.ts';
import { say } from './terminal.ts';

/** The flags that every command which uses the solver takes. */
export interface SolverFlags {
  readonly backend: BackendChoice;
  readonly precision?: Precision;
  readonly model?: string;
  readonly json?: boolean;
}

/** Each precision has one backend, so asking for a precision settles `auto`. */
export function chooseBackend({ backend, precision }: Pick<SolverFlags, 'backend' | 'precision'>): BackendChoice {
  if (!precision) return backend;
  const needed = precision === 'double' ? 'cpu' : 'gpu';
  if (backend === 'auto' || backend === needed) return needed;
  const reason = needed === 'cpu' ? 'WebGPU has no 64-bit floats' : 'the CPU executor computes in double precision';
  throw new InputError({
    message: `--precision ${precision} cannot be had with --backend ${backend}: ${reason}.`,
    remedy: `Use --backend ${needed}, or leave --precision out.`,
  });
}

export async function withBackend<Result>(
  choice: BackendChoice,
  work: (backend: Backend) => Promise<Result>,
): Promise<Result> {
  const wantsDawn = choice === 'gpu' || (choice === 'auto' && hasGpuDevice());
  const { gpu, failure } = wantsDawn ? await openDawn() : {};
  if (failure && choice === 'gpu') throw new BackendError(`${failure}. Use --backend cpu.`);
  if (failure) say(`${failure}.`);
  const backend = await openBackend(choice, gpu);
  if (choice === 'auto' && backend.info.backend === 'cpu') say('There is no hardware GPU, so the CPU takes over.');
  try {
    return await work(backend);
  } finally {
    backend.dispose();
  }
}

export function describeDevice({ backend, adapter, hardware, precision }: DeviceInfo): string {
  const kind = backend === 'cpu' ? '' : `${hardware ? 'GPU' : 'software WebGPU'}, `;
  return `${adapter} (${kind}${precision} precision)`;
}
