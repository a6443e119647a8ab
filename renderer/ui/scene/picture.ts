import type { Vec3 } from '../../../core/model/vector.ts';
import type { Frame, FrameLayout, PeakMaps } from '../../../core/solver/views.ts';
import type { Orbit } from './orbit.ts';
import type { Theme } from './palette.ts';
import type { Settings } from './settings.ts';
import type { World } from './world.ts';

/** The run's share of a picture. */
export interface RunData {
  readonly layout?: FrameLayout;
  readonly frame?: Frame;
  /** A frame with well-developed waves, which keeps the automatic scale from magnifying the quiet after them. */
  readonly reference?: Frame;
  readonly peaks?: PeakMaps;
}

/** Everything that one drawing depends on, as plain data: the screen, a PNG and a film all draw one of these. */
export interface Picture {
  readonly world: World;
  readonly settings: Settings;
  readonly orbit: Orbit;
  readonly theme: Theme;
  readonly selectedStation: number | undefined;
  readonly run: RunData;
}

export function slicePlaces({ world, settings }: Pick<Picture, 'world' | 'settings'>): Vec3 {
  return settings.sliceAt ?? world.focus;
}

/** Whether two pictures show the same thing in the same way, whatever their run data. */
export function sameView(a: Picture, b: Picture): boolean {
  return (['world', 'settings', 'orbit', 'theme', 'selectedStation'] as const).every((key) => a[key] === b[key]);
}
