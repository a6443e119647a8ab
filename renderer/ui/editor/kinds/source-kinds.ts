import { modelSchema } from '../../../../core/model/schema.ts';
import { momentMagnitude, scalarMoment, sourceStrength } from '../../../../core/model/sources.ts';
import type { SourceStrength } from '../../../../core/model/sources.ts';
import { numberAt, valueAt } from '../document/raw.ts';
import { AUTO, choice, several, single } from '../fields/specs.ts';
import type { Point } from '../map/viewport.ts';
import { brief, rounded, snap } from '../numbers.ts';
import { bearing, type Frame } from '../places.ts';
import { nearestDoubleCouple } from '../plots/beachball.ts';
import { kindOf, onePlace } from './item-kind.ts';
import type { ItemKind } from './item-kind.ts';

export interface SourceKind extends ItemKind {
  /** What its pulse describes. */
  readonly quantity: string;
  /** The value under `key` that comes nearest to the source that the item was. `length` suits the domain. */
  convert?(was: SourceStrength | undefined, length: number): unknown;
}

const TENSOR_KEYS = ['xx', 'yy', 'zz', 'xy', 'xz', 'yz'];
const USUAL_MECHANISM = { strike: 0, dip: 90, rake: 0, magnitude: 4 };

/** Undefined while it is incomplete or zero, whatever the state of the rest. A fault's has its angles but not its size. */
export function strengthOf(item: unknown): SourceStrength | undefined {
  const { key } = kindOf(SOURCES, item);
  if (key === 'fault') {
    const angles = ['strike', 'dip', 'rake'].map((angle) => [angle, valueAt(item, [key, angle])] as const);
    return strengthOf({ mechanism: { ...Object.fromEntries(angles), magnitude: USUAL_MECHANISM.magnitude } });
  }
  const value = valueAt(item, [key]);
  const source = modelSchema.shape.sources.element.safeParse({ at: { x: 0, y: 0 }, [key]: value }).data;
  if (!source || !value) return undefined;
  const strength = sourceStrength(source);
  if (!strength) return undefined;
  const size = Math.hypot(...('force' in strength ? strength.force : strength.tensor));
  return size > 0 && Number.isFinite(size) ? strength : undefined;
}

export function sizeText(strength: SourceStrength): string {
  if ('force' in strength) return `${brief(Math.hypot(...strength.force))} N`;
  return `Mw ${momentMagnitude(scalarMoment(strength.tensor)).toFixed(2).replace('-', '−')}`;
}

const POINT_SOURCE = {
  places: onePlace('Position', 'position', 'at'),
  glyph: 'star',
  quantity: 'Moment',
  detail(item: unknown): string | undefined {
    const strength = strengthOf(item);
    return strength && sizeText(strength);
  },
} as const;

const ANGLES = [
  single('Strike', 'strike', '°', { step: 1, slider: [0, 360] }),
  single('Dip', 'dip', '°', { step: 1, slider: [0, 90] }),
  single('Rake', 'rake', '°', { step: 1, slider: [-180, 180] }),
];

function mechanismOf(was: SourceStrength | undefined): object {
  if (!was || 'force' in was) return USUAL_MECHANISM;
  const { strike, dip, rake } = nearestDoubleCouple(was.tensor).planes[0];
  const moment = rounded(scalarMoment(was.tensor), 5);
  return { strike: snap(strike, 0.1), dip: snap(dip, 0.1), rake: snap(rake, 0.1), moment };
}

const mechanism: SourceKind = {
  ...POINT_SOURCE,
  key: 'mechanism',
  label: 'Double couple',
  rows: ANGLES,
  placing: {
    icon: 'source',
    label: 'Place a source',
    prefix: 'S',
    create: ([x, y], _to, depth) => ({ at: { x, y, depth }, mechanism: USUAL_MECHANISM, pulse: { shape: 'gaussian' } }),
  },
  convert: mechanismOf,
};

const tensor: SourceKind = {
  ...POINT_SOURCE,
  key: 'tensor',
  label: 'Tensor',
  rows: [0, 1, 2].map((row) =>
    several(
      ['Moment', '', ''][row],
      Object.fromEntries([row, row + 3].map((at) => [TENSOR_KEYS[at], TENSOR_KEYS[at]])),
      'N·m',
      { blank: '0' },
    ),
  ),
  hint: 'From a catalogue, xx, yy and zz are Mφφ, Mθθ and Mrr; xy, xz and yz are −Mθφ, Mrφ and −Mrθ. 1 N·m is 10⁷ dyne·cm.',
  convert(was: SourceStrength | undefined): object {
    if (!was || 'force' in was) return { xy: 1e15 };
    const dust = 1e-12 * scalarMoment(was.tensor);
    return Object.fromEntries(
      was.tensor.map((value, index) => [TENSOR_KEYS[index], Math.abs(value) < dust ? 0 : rounded(value, 5)]),
    );
  },
};

const force: SourceKind = {
  ...POINT_SOURCE,
  key: 'force',
  label: 'Force',
  quantity: 'Force',
  rows: [
    single('East', 'x', 'N', { blank: '0' }),
    single('North', 'y', 'N', { blank: '0' }),
    single('Up', 'z', 'N', { blank: '0' }),
  ],
  convert: () => ({ z: -1e12 }),
};

const pressure: SourceKind = {
  ...POINT_SOURCE,
  key: 'pressure',
  label: 'Shot in water',
  quantity: 'Pressure',
  rows: [{ label: 'Pressure', numbers: [{ path: [], unit: 'Pa' }], hint: 'One metre away' }],
  hint: 'Under a sea, depth counts from its floor, so give z.',
  convert: () => 1e6,
};

const inflation: SourceKind = {
  ...POINT_SOURCE,
  key: 'inflation',
  label: 'Inflating chamber',
  rows: [{ label: 'Volume', numbers: [{ path: [], unit: 'm³' }], hint: 'Gained; negative if it is lost' }],
  hint: 'Mogi’s source: a round chamber that is small for its depth.',
  convert: () => 1e6,
};

const fault: SourceKind = {
  key: 'fault',
  label: 'Finite fault',
  quantity: 'Slip',
  places: onePlace('Top edge', 'position', 'at'),
  glyph: 'star',
  rows: [
    ...ANGLES,
    several('Extent', { length: 'length', width: 'width' }, 'm'),
    several('Hypocentre', { along: ['hypocentre', 'along'], down: ['hypocentre', 'down'] }, '', {
      blank: '0.5',
      step: 0.05,
    }),
    single('Rupture', 'ruptureSpeed', 'm/s', { blank: '0.8 vs' }),
    single('Rise time', 'riseTime', 's', AUTO),
    single('Subfaults', 'spacing', 'm', { ...AUTO, hint: 'Apart' }),
  ],
  hint: 'The position is the middle of the top edge. The hypocentre is at shares of the length and the width.',
  outline(item: unknown, [top]: readonly Point[], frame: Frame): Point[] {
    const [strike, dip, length, width] = ['strike', 'dip', 'length', 'width'].map(
      (key) => numberAt(item, ['fault', key]) ?? 0,
    );
    const [turn, across] = [(bearing(frame, top, strike) * Math.PI) / 180, width * Math.cos((dip * Math.PI) / 180)];
    const corner = (along: number, down: number): Point => [
      top[0] + along * length * Math.sin(turn) + down * across * Math.cos(turn),
      top[1] + along * length * Math.cos(turn) - down * across * Math.sin(turn),
    ];
    return [corner(-0.5, 0), corner(0.5, 0), corner(0.5, 1), corner(-0.5, 1), corner(-0.5, 0)];
  },
  convert: (was, length) => ({ ...mechanismOf(was), length, width: length / 2 }),
};

const subfaults: SourceKind = {
  key: 'subfaults',
  label: 'List of subfaults…',
  quantity: 'Slip',
  places: () => [],
  glyph: 'star',
  rows: [],
  hint: 'A table headed by its columns: x y depth strike dip rake, then moment, or slip and area; onset, riseTime, or interval and slipRate.',
};

const planeWave: SourceKind = {
  key: 'planeWave',
  label: 'Plane wave',
  quantity: 'Motion',
  places: () => [],
  glyph: 'star',
  rows: [
    choice('Wave', 'wave', { S: 'S', P: 'P' }, 'S'),
    single('Polarisation', 'polarisation', '°', { blank: '90', step: 1, hint: 'The azimuth of an S wave’s motion' }),
    choice(
      'Input is',
      'motion',
      { incident: 'Incident', outcrop: 'Outcrop' },
      undefined,
      'Outcrop motion is twice the incident',
    ),
    choice(
      'Pulse is',
      'quantity',
      { displacement: 'Displacement', velocity: 'Velocity', acceleration: 'Acceleration' },
      'velocity',
    ),
    single('Amplitude', 'amplitude', '', { blank: '1', hint: 'The factor on the pulse, in m, m/s or m/s²' }),
  ],
  hint: 'It rises through the whole floor, between periodic sides.',
  convert: () => ({ motion: 'outcrop' }),
};

/** A source's value as another kind. A fault has its `moment` from the ground. */
export function converted(item: unknown, next: SourceKind, length: number, moment: number | undefined): unknown {
  const { key } = kindOf(SOURCES, item);
  const given = (name: string): number | undefined => numberAt(item, [key, name]);
  const [strike, dip, rake, magnitude] = ['strike', 'dip', 'rake', 'magnitude'].map(given);
  const size = magnitude === undefined ? { moment: given('moment') ?? (moment && rounded(moment, 5)) } : { magnitude };
  const own = { strike, dip, rake, ...size };
  const strength = strengthOf({ mechanism: own });
  const value = next.convert?.(strength ?? strengthOf(item), length);
  // A tensor does not tell its two planes apart, so one that was given by its angles is kept as it is.
  if (!strength || ![mechanism, fault].includes(next)) return value;
  return next === fault ? { ...own, length, width: length / 2 } : own;
}

export const SOURCES: { key: string; kinds: readonly SourceKind[] } = {
  key: 'sources',
  kinds: [mechanism, tensor, force, pressure, inflation, fault, subfaults, planeWave],
};
