import { readdirSync } from 'node:fs';
import { DAWN_TOGGLES, TENSOR_TOGGLES } from '../io/dawn-toggles.ts';

/** By default they are rounded to 65 µs, which is longer than most kernels take. */
const EXACT_TIMESTAMPS = 'disable-dawn-features=timestamp_quantization';

/** Dawn's entry point, or why it could not be loaded. */
export interface Dawn {
  readonly gpu?: GPU;
  readonly failure?: string;
}

/** Dawn shuts down under its devices if its entry point is collected, so the process holds the one that it opens. */
let opened: Promise<Dawn> | undefined;

/** Loads WebGPU for Node and installs its globals. Dawn is a native library, which some systems cannot load. */
export function openDawn(): Promise<Dawn> {
  opened ??= import('webgpu')
    .then(({ create, globals }) => {
      Object.assign(globalThis, globals);
      return {
        gpu: create([`enable-dawn-features=${DAWN_TOGGLES},${TENSOR_TOGGLES}`, EXACT_TIMESTAMPS]),
      };
    })
    .catch((error: unknown) => ({ failure: `Dawn could not be loaded: ${(error as Error).message.split('\n')[0]}` }));
  return opened;
}

/** False where there is surely no hardware GPU. Asking Dawn there is slow, and fills the terminal with its warnings. */
export function hasGpuDevice(): boolean {
  return process.platform !== 'linux' || readdirSync('/dev').some((name) => /^(dri|nvidia|dxg|mali|kgsl)/.test(name));
}
