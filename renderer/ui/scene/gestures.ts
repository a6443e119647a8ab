import type { Lens, Pixel } from './lens.ts';
import { CAMERA_PRESETS, pan, turn, zoom, type Orbit } from './orbit.ts';

const DEGREES_PER_PIXEL = 0.35;
/** How far an arrow key drags, in pixels. */
const KEY_DRAG = 20;
const ARROWS: Record<string, Pixel | undefined> = {
  ArrowLeft: [-KEY_DRAG, 0],
  ArrowRight: [KEY_DRAG, 0],
  ArrowUp: [0, -KEY_DRAG],
  ArrowDown: [0, KEY_DRAG],
};

/** The model follows the pointer, turning or sliding. */
export function afterDrag(orbit: Orbit, lens: Lens, [across, down]: Pixel, slides: boolean): Orbit {
  if (slides) return pan(orbit, -across * lens.unitsPerPixel, down * lens.unitsPerPixel);
  return turn(orbit, across * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL);
}

/** Zooms about the pointer. The wheel may have turned several times since `lens` was drawn. */
export function afterWheel(orbit: Orbit, lens: Lens, [x, y]: Pixel, delta: number): Orbit {
  const scale = (lens.unitsPerPixel * lens.zoom) / orbit.zoom;
  return zoom(orbit, Math.exp(-delta / 600), (x - lens.targetPixel[0]) * scale, (lens.targetPixel[1] - y) * scale);
}

/** Undefined for a key that does not move the camera. */
export function afterKey(orbit: Orbit, lens: Lens, key: string, shift: boolean): Orbit | undefined {
  const drag = ARROWS[key];
  if (drag) return afterDrag(orbit, lens, drag, shift);
  if (key === '+' || key === '=') return zoom(orbit, 1.25);
  if (key === '-') return zoom(orbit, 0.8);
  return /^[1-9]$/.test(key) ? CAMERA_PRESETS.at(Number(key) - 1)?.orbit : undefined;
}
