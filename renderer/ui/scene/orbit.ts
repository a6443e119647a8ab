import { add, type Vec3 } from '../../../core/model/vector.ts';
import { alongAxes, clamp } from './box.ts';

/** In degrees: the bearing on which the camera stands from the model, and its height above the horizon. */
export interface Direction {
  readonly azimuth: number;
  readonly elevation: number;
}

/** Where the camera is. Lengths are in units of the drawn box's half diagonal. */
export interface Orbit extends Direction {
  readonly perspective: boolean;
  /** At zoom 1 the model fills the view when seen from this direction; it stays as one turns, so the size does too. */
  readonly fitted: Direction;
  readonly zoom: number;
  /** The point that the camera turns about, from the centre of the box. */
  readonly target: Vec3;
}

function preset(azimuth: number, elevation: number, perspective: boolean): Orbit {
  return { azimuth, elevation, perspective, fitted: { azimuth, elevation }, zoom: 1, target: [0, 0, 0] };
}

export const CAMERA_PRESETS: readonly { readonly label: string; readonly orbit: Orbit }[] = [
  { label: 'Oblique', orbit: preset(148, 27, true) },
  { label: 'Map', orbit: preset(180, 90, false) },
  { label: 'From the south', orbit: preset(180, 0, false) },
  { label: 'From the east', orbit: preset(90, 0, false) },
  { label: 'From the north', orbit: preset(0, 0, false) },
  { label: 'From the west', orbit: preset(270, 0, false) },
];

/** Unit vectors to the right of the picture, up it, and from the model towards the camera. */
export function basisOf({ azimuth, elevation }: Direction): { right: Vec3; up: Vec3; back: Vec3 } {
  const [a, e] = [(azimuth * Math.PI) / 180, (elevation * Math.PI) / 180];
  return {
    right: [-Math.cos(a), Math.sin(a), 0],
    up: [-Math.sin(a) * Math.sin(e), -Math.cos(a) * Math.sin(e), Math.cos(e)],
    back: [Math.sin(a) * Math.cos(e), Math.cos(a) * Math.cos(e), Math.sin(e)],
  };
}

export function turn(orbit: Orbit, azimuth: number, elevation: number): Orbit {
  return { ...orbit, azimuth: (orbit.azimuth + azimuth) % 360, elevation: clamp(orbit.elevation + elevation, 0, 90) };
}

/** Moves the camera across the picture. */
export function pan(orbit: Orbit, rightward: number, upward: number): Orbit {
  const { right, up } = basisOf(orbit);
  const moved = add(
    orbit.target,
    alongAxes((axis) => rightward * right[axis] + upward * up[axis]),
  );
  return { ...orbit, target: alongAxes((axis) => clamp(moved[axis], -1, 1)) };
}

/** Zooms, holding still the point that lies `rightward` and `upward` of the target. */
export function zoom(orbit: Orbit, factor: number, rightward: number = 0, upward: number = 0): Orbit {
  const next = clamp(orbit.zoom * factor, 0.3, 60);
  const share = 1 - orbit.zoom / next;
  return { ...pan(orbit, share * rightward, share * upward), zoom: next };
}
