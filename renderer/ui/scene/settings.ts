import type { Vec3 } from '../../../core/model/vector.ts';
import { QUANTITIES, type QuantityGroup, type QuantityName } from './quantities.ts';

export const MODES = { surface: 'Surface', cutaway: 'Cut-away', slices: 'Slices', volume: 'Volume' } as const;
export type Mode = keyof typeof MODES;

export interface Settings {
  quantity: QuantityName;
  mode: Mode;
  /** Fractions of the box; undefined follows the first source. */
  sliceAt: Vec3 | undefined;
  /** Which slices each mode shows. */
  slicesShown: Record<Mode, boolean[]>;
  /** Divides the automatic top of the colour scale. */
  gain: number;
  /** The top of the colour scale, by unit; automatic where there is none. */
  fixedLimits: Record<string, number | undefined>;
  squareRoot: boolean;
  exaggeration: number;
  /** Of the surface, in the modes that see through it. */
  groundOpacity: number;
  volumeDensity: number;
  /** Whether element edges are drawn over each group of quantities. */
  mesh: Record<QuantityGroup, boolean>;
  markers: boolean;
  labels: boolean;
  axes: boolean;
  framesPerSecond: number;
}

export function defaultSettings(compact: boolean): Settings {
  return {
    quantity: 'layers',
    mode: compact ? 'surface' : 'cutaway',
    sliceAt: undefined,
    slicesShown: {
      surface: [false, false, false],
      cutaway: [true, true, true],
      slices: [true, true, true],
      volume: [false, false, false],
    },
    gain: 1,
    fixedLimits: {},
    squareRoot: false,
    exaggeration: 1,
    groundOpacity: 0.25,
    volumeDensity: 1,
    mesh: { Model: true, Wavefield: false, 'Peak motion': false },
    markers: true,
    labels: true,
    axes: true,
    framesPerSecond: 15,
  };
}

export function modesOf(group: QuantityGroup): Mode[] {
  if (group === 'Peak motion') return ['surface'];
  return group === 'Model' ? ['surface', 'cutaway', 'slices'] : ['surface', 'cutaway', 'slices', 'volume'];
}

/** The user's choices as far as the data allow. The choices themselves are kept for when the data come. */
export function feasible(settings: Settings, groups: readonly QuantityGroup[]): Settings {
  const quantity = groups.includes(QUANTITIES[settings.quantity].group) ? settings.quantity : 'layers';
  const modes = modesOf(QUANTITIES[quantity].group);
  return { ...settings, quantity, mode: modes.includes(settings.mode) ? settings.mode : modes[modes.length - 1] };
}

export function seesThrough(mode: Mode): boolean {
  return mode === 'slices' || mode === 'volume';
}
