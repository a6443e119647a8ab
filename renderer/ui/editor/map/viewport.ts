export type Point = readonly [x: number, y: number];

export interface Extent {
  readonly x: readonly [number, number];
  readonly y: readonly [number, number];
}

/** Which ground is in sight: the point at the middle of the frame, and the scale, the same both ways. */
export interface View {
  readonly centre: Point;
  readonly metresPerPixel: number;
}

/** The canvas, in CSS pixels. */
export interface Viewport extends View {
  readonly width: number;
  readonly height: number;
}

/** Room for the axes. */
export const MARGIN = { left: 46, bottom: 22 };
const FIT_PADDING = 22;

export function fitted({ x, y }: Extent, width: number, height: number): View {
  const across = Math.max(width - MARGIN.left - 2 * FIT_PADDING, 1);
  const down = Math.max(height - MARGIN.bottom - 2 * FIT_PADDING, 1);
  return {
    centre: [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2],
    metresPerPixel: Math.max((x[1] - x[0]) / across, (y[1] - y[0]) / down),
  };
}

export function toScreen({ centre, metresPerPixel, width, height }: Viewport, [x, y]: Point): Point {
  return [
    (width + MARGIN.left) / 2 + (x - centre[0]) / metresPerPixel,
    (height - MARGIN.bottom) / 2 - (y - centre[1]) / metresPerPixel,
  ];
}

export function toGround({ centre, metresPerPixel, width, height }: Viewport, [left, top]: Point): Point {
  return [
    centre[0] + (left - (width + MARGIN.left) / 2) * metresPerPixel,
    centre[1] - (top - (height - MARGIN.bottom) / 2) * metresPerPixel,
  ];
}

/** `fixed` stays where it is on the screen. */
export function zoomed({ centre, metresPerPixel }: View, factor: number, fixed: Point = centre): View {
  const next = Math.min(Math.max(metresPerPixel / factor, 1e-6), 1e6);
  const ratio = next / metresPerPixel;
  return {
    centre: [fixed[0] + (centre[0] - fixed[0]) * ratio, fixed[1] + (centre[1] - fixed[1]) * ratio],
    metresPerPixel: next,
  };
}

export function panned({ centre, metresPerPixel }: View, [right, down]: Point): View {
  return { centre: [centre[0] - right * metresPerPixel, centre[1] + down * metresPerPixel], metresPerPixel };
}

export function holds({ x, y }: Extent, point: Point): boolean {
  return point[0] >= x[0] && point[0] <= x[1] && point[1] >= y[0] && point[1] <= y[1];
}
