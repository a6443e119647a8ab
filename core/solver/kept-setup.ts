import { attenuationSettings, isLossy } from '../model/attenuation.ts';
import { boundariesOf } from '../model/boundaries.ts';
import type { Model } from '../model/schema.ts';
import { areEqual } from '../model/vector.ts';
import type { Backend } from './backend-types.ts';
import type { Executor, WaveProblem } from './executor.ts';
import { MeshedGround } from './meshed-ground.ts';
import type { Plan } from './plan.ts';

/** The keys that reach a mesh only by way of the Plan and of the defaults in `signatureOf`. Any other counts as it stands. */
const BESIDE_THE_MESH: ReadonlySet<string> = new Set([
  ...['name', 'description', 'originTime', 'recordings', 'data', 'static', 'harmonic', 'sweep'],
  ...['sources', 'receivers', 'record', 'duration', 'time'],
]);

/** All that decides a mesh and its stable step. Large arrays stand beside the text. */
interface Signature {
  readonly text: string;
  readonly arrays: readonly Uint8Array[];
}

function signatureOf(model: Model, { grid, degree }: Plan): Signature {
  const ground = Object.entries(model).filter(([key]) => !BESIDE_THE_MESH.has(key));
  // A plane wave changes the default boundaries, and the duration the default band of the losses.
  const defaults = [boundariesOf(model), isLossy(model) && attenuationSettings(model)];
  const arrays: Uint8Array[] = [];
  const text = JSON.stringify([ground, defaults, model.time?.step, grid, degree], (_, value: unknown) =>
    ArrayBuffer.isView(value) ? arrays.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) : value,
  );
  return { text, arrays };
}

function haveSameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return (a.buffer === b.buffer && a.byteOffset === b.byteOffset && a.length === b.length) || areEqual(a, b);
}

function areAlike(a: Signature, b: Signature): boolean {
  return a.text === b.text && a.arrays.every((array, at) => haveSameBytes(array, b.arrays[at]));
}

/**
 * Carries a mesh, and an executor's tables, kernels and buffers, from each run to the next. What does not suit the next
 * is replaced, so a run's result is that of a fresh one to the bit. It serves one run at a time.
 */
export class KeptSetup {
  #ground?: { readonly signature: Signature; readonly meshed: MeshedGround };
  #device?: { readonly madeOf: readonly unknown[]; readonly executor: Executor };

  groundFor(model: Model, plan: Plan): MeshedGround {
    const signature = signatureOf(model, plan);
    if (!this.#ground || !areAlike(this.#ground.signature, signature)) {
      this.dispose();
      this.#ground = { signature, meshed: new MeshedGround(model, plan) };
    }
    return this.#ground.meshed;
  }

  /** An executor at rest, which stays this object's to dispose of. */
  async executorFor(
    backend: Backend,
    problem: WaveProblem,
    variant: string | undefined,
  ): Promise<{ executor: Executor; reused: boolean }> {
    const madeOf = [backend, variant, problem.mesh, problem.dt, problem.partitions, problem.tracksEnergy];
    const earlier = this.#device;
    if (earlier?.madeOf.every((item, at) => item === madeOf[at])) {
      await earlier.executor.restart(problem);
      return { executor: earlier.executor, reused: true };
    }
    this.dropExecutor();
    this.#device = { madeOf, executor: await backend.createExecutor(problem, variant) };
    return { executor: this.#device.executor, reused: false };
  }

  /** After a failure, which may have left it in any state. */
  dropExecutor(): void {
    this.#device?.executor.dispose();
    this.#device = undefined;
  }

  /** Frees all that is kept. It may then be used again. */
  dispose(): void {
    this.dropExecutor();
    this.#ground = undefined;
  }
}
