import { readdirSync } from 'node:fs';
import { InputError } from '../../core/model/input-error.ts';
import { DAWN_TOGGLES, ROUNDED_TIMESTAMPS, TENSOR_TOGGLES } from '../io/dawn-toggles.ts';
import { nap } from './nap.ts';

const NAP_MS = 0.05;

/** Dawn's entry point, or why it could not be loaded. */
export interface Dawn {
  readonly gpu?: GPU;
  readonly failure?: string;
}

/** Dawn shuts down under its devices if its entry point is collected, so the process holds the one that it opens. */
let opened: Promise<Dawn> | undefined;

let localRank = 0;

/** Says which of this machine's ranks the process is, before Dawn is opened. */
export function takeCard(place: number): void {
  localRank = place;
}

/** `LOBATTO_GPU` holds part of a card's name, or one for each of a machine's ranks. */
function wantedCard(): string | undefined {
  const names = process.env.LOBATTO_GPU?.split(',').map((name) => name.trim()) ?? [''];
  const name = names.length === 1 ? names[0] : names.at(localRank);
  if (name !== undefined) return name || undefined;
  throw new InputError({
    message: `LOBATTO_GPU names ${names.length} cards, and this machine has more ranks.`,
    remedy: 'Name one for each, with commas.',
  });
}

/** Loads WebGPU for Node and installs its globals. Dawn is a native library, which some systems cannot load. */
export function openDawn(): Promise<Dawn> {
  return (opened ??= loadDawn());
}

/**
 * While it waits for the GPU, Dawn polls at every turn of the event loop, and leaves garbage each time. Unchecked, that
 * takes a whole core, and collecting it leaves the GPU idle for a tenth of each second.
 */
function slowEventLoop(): void {
  nap(NAP_MS);
  setImmediate(slowEventLoop).unref();
}

async function loadDawn(): Promise<Dawn> {
  const card = wantedCard();
  const dawn = await import('webgpu')
    .then(({ create, globals }): Dawn => {
      Object.assign(globalThis, globals);
      slowEventLoop();
      const toggles = [
        `enable-dawn-features=${DAWN_TOGGLES},${TENSOR_TOGGLES}`,
        `disable-dawn-features=${ROUNDED_TIMESTAMPS}`,
      ];
      return { gpu: create(card ? [...toggles, `adapter=${card}`] : toggles) };
    })
    .catch((error: unknown): Dawn => ({
      failure: `Dawn could not be loaded: ${(error as Error).message.split('\n')[0]}`,
    }));
  try {
    if (card) await dawn.gpu?.requestAdapter();
    return dawn;
  } catch (error) {
    // Dawn lists what it has.
    const names = Array.from((error as Error).message.matchAll(/name: '(.*)'/g), ([, name]) => `"${name}"`);
    throw new InputError({
      message: `LOBATTO_GPU asks for "${card}", which is in no card's name.`,
      remedy: names.length > 0 ? `Give part of ${names.join(' or ')}, in the same letter case.` : 'Unset it.',
    });
  }
}

/** False where there is surely no hardware GPU. Asking Dawn there is slow, and fills the terminal with its warnings. */
export function hasGpuDevice(): boolean {
  return process.platform !== 'linux' || readdirSync('/dev').some((name) => /^(dri|nvidia|dxg|mali|kgsl)/.test(name));
}
