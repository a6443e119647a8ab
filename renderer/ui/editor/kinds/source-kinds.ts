import { modelSchema } from '../../../../core/model/schema.ts';
import { momentMagnitude, scalarMoment, sourceStrength } from '../../../../core/model/sources.ts';
import type { SourceStrength } from '../../../../core/model/sources.ts';
import { valueAt } from '../document/raw.ts';
import { components, single } from '../fields/specs.ts';
import { brief, rounded, snap } from '../numbers.ts';
import { nearestDoubleCouple } from '../plots/beachball.ts';
import { handleAt, kindOf } from './item-kind.ts';
import type { ItemKind } from './item-kind.ts';

export interface SourceKind extends ItemKind {
  /** The value under `key` that comes nearest to the source that the item was. */
  convert(was: SourceStrength | undefined): object;
}

const TENSOR_KEYS = ['xx', 'yy', 'zz', 'xy', 'xz', 'yz'];
const USUAL_MECHANISM = { strike: 0, dip: 90, rake: 0, magnitude: 4 };

/** Undefined while the mechanism, tensor or force is incomplete or zero, whatever the state of the rest. */
export function strengthOf(item: unknown): SourceStrength | undefined {
  const { key } = kindOf(SOURCES, item);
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
  positions: [{ label: 'Position', path: ['at'] }],
  glyph: 'star',
  handles: [handleAt('at')],
  detail(item: unknown): string | undefined {
    const strength = strengthOf(item);
    return strength && sizeText(strength);
  },
} as const;

const mechanism: SourceKind = {
  ...POINT_SOURCE,
  key: 'mechanism',
  label: 'Fault',
  rows: [
    single('Strike', 'strike', '°', { step: 1, slider: [0, 360] }),
    single('Dip', 'dip', '°', { step: 1, slider: [0, 90] }),
    single('Rake', 'rake', '°', { step: 1, slider: [-180, 180] }),
  ],
  placing: {
    icon: 'source',
    label: 'Place a source',
    prefix: 'S',
    create: ([x, y], _to, depth) => ({ at: { x, y, depth }, mechanism: USUAL_MECHANISM, pulse: { shape: 'gaussian' } }),
  },
  convert(was: SourceStrength | undefined): object {
    if (!was || 'force' in was) return USUAL_MECHANISM;
    const { strike, dip, rake } = nearestDoubleCouple(was.tensor).planes[0];
    return {
      strike: snap(strike, 0.1),
      dip: snap(dip, 0.1),
      rake: snap(rake, 0.1),
      moment: rounded(scalarMoment(was.tensor), 5),
    };
  },
};

const tensor: SourceKind = {
  ...POINT_SOURCE,
  key: 'tensor',
  label: 'Tensor',
  rows: [0, 1, 2].map((row) =>
    components(['Moment', '', ''][row], [TENSOR_KEYS[row], TENSOR_KEYS[row + 3]], 'N·m', '0'),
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
  rows: [
    single('East', 'x', 'N', { blank: '0' }),
    single('North', 'y', 'N', { blank: '0' }),
    single('Up', 'z', 'N', { blank: '0' }),
  ],
  convert: () => ({ z: -1e12 }),
};

export const SOURCES: { key: string; kinds: readonly SourceKind[] } = {
  key: 'sources',
  kinds: [mechanism, tensor, force],
};
