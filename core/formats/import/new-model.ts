import { type Model, type ModelFiles, modelSchema } from '../../model/schema.ts';
import { rangeOf } from '../../model/volume.ts';
import { figure } from '../../model/wording.ts';
import { chooseEvents } from '../events/event.ts';
import { sourcesIn } from '../events/source-file.ts';
import { volumeIn } from '../grids/grid-file.ts';
import { profileIn } from '../ground/profile-file.ts';
import { meshIn } from '../mesh-file.ts';
import { type Fields, fieldsOf, itemsOf } from '../raw-model.ts';
import type { FileChoice } from './file-use.ts';
import { resolvedDomain } from './fit-domain.ts';
import { extremes } from './preview-parts.ts';

export const CRUST = { vp: 6000, vs: 3500, rho: 2700 };
export const SEDIMENT = { vp: 2200, vs: 800, rho: 2000 };

/** About this many S wavelengths across a domain give a run of seconds on a GPU. */
const WAVELENGTHS = 10;
/** A pulse that fills the band lasts this many periods, and one from a catalogue this many half durations. */
const PULSE_LENGTH = 4;

function slowestSpeed({ file, use }: FileChoice, bytes: Uint8Array): number {
  if (use === 'layers') return profileIn(bytes, file, []).layers[0].upper.vs || Infinity;
  if (use === 'volume') return rangeOf(volumeIn(bytes, file, []).vs)[0] || Infinity;
  return use === 'basin' ? SEDIMENT.vs : Infinity;
}

function secondsOfSources({ file, use, event }: FileChoice, bytes: Uint8Array): number {
  if (use !== 'sources') return 0;
  const content = sourcesIn(bytes, file, []);
  const ends =
    'subfaults' in content
      ? content.subfaults.map(({ onset = 0, slipRate = [], interval = 0 }) => onset + slipRate.length * interval)
      : chooseEvents(content, event).flatMap(({ sources }) =>
          sources.map(({ delay, halfDuration }) => delay + PULSE_LENGTH * halfDuration),
        );
  return extremes(ends)[1];
}

function boxOf(
  data: Fields,
  choices: readonly FileChoice[],
  files: ModelFiles,
): Record<'x' | 'y', readonly number[]> & { depth: number } {
  const mesh = choices.find(({ use }) => use === 'mesh');
  if (!mesh) return resolvedDomain(data.domain) ?? { x: [0, 1], y: [0, 1], depth: 1 };
  const [x, y, z] = meshIn(files, mesh.file).data.bounds;
  return { x, y, depth: z[1] - z[0] };
}

/** Gives a new model the frequency, the duration and, if no file did, the source that it needs to run. It says so in `notes`. */
export function completed(
  data: Fields,
  choices: readonly FileChoice[],
  files: ModelFiles,
  given: Partial<Pick<Model, 'frequency' | 'duration'>>,
  notes: string[],
): Fields {
  const each = (measure: (choice: FileChoice, bytes: Uint8Array) => number): number[] =>
    choices.map((choice) => measure(choice, files.get(choice.file) ?? new Uint8Array()));
  const { x, y, depth } = boxOf(data, choices, files);
  const crossing = Math.max(x[1] - x[0], y[1] - y[0]) / Math.min(CRUST.vs, ...each(slowestSpeed));
  // An imported mesh cannot be refined to suit.
  const { frequency = Number(((data.mesh ? 2 : WAVELENGTHS) / crossing).toPrecision(1)) } = given;
  const {
    duration = Number((1.2 * crossing + Math.max(PULSE_LENGTH / frequency, ...each(secondsOfSources))).toPrecision(2)),
  } = given;
  if (!given.frequency)
    notes.push(`The frequency, ${figure(frequency)} Hz, is a first guess from the size of the domain.`);
  if (!given.duration) notes.push(`The duration, ${figure(duration)} s, lets S waves cross the domain.`);
  if (!choices.some(({ use }) => use === 'layers' || use === 'volume'))
    notes.push('No file gave the ground, so it is uniform crust.');
  const whole: Record<string, unknown> = { ...data, frequency, duration };
  if (itemsOf(data.sources).length === 0) {
    notes.push('No file gave a source, so there is a stand-in under the middle.');
    const [east, north] = [x, y].map(([low, high]) => (fieldsOf(data.domain).latitude ? 0 : (low + high) / 2));
    const at = { x: east, y: north, depth: Number((depth / 4).toPrecision(1)) };
    whole.sources = [{ name: 'Stand-in', at, mechanism: { strike: 0, dip: 45, rake: 90, magnitude: 4 } }];
  }
  return Object.fromEntries(Object.keys(modelSchema.shape).flatMap((key) => (key in whole ? [[key, whole[key]]] : [])));
}
