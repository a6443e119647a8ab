import type { Points } from './figure.ts';

/** In pixels: too little to see, even at twice the resolution. */
const TOLERANCE = 0.1;

/**
 * Drops the points of a left-to-right line that lie within the tolerance of a straight run between their neighbours.
 * Most of a seismogram is quiet or smooth, so this spares most of the drawing, and most of an SVG file.
 */
export function simplify({ x, y }: Points): Points {
  const kept = { x: [] as number[], y: [] as number[] };
  let anchor = 0;
  // The slopes from the anchor that pass close enough to every point since.
  let least = -Infinity;
  let greatest = Infinity;
  const keep = (index: number): void => {
    kept.x.push(x[index]);
    kept.y.push(y[index]);
    anchor = index;
    least = -Infinity;
    greatest = Infinity;
  };
  if (x.length > 0) keep(0);
  for (let n = 1; n < x.length; n++) {
    const slope = (y[n] - y[anchor]) / (x[n] - x[anchor]);
    if (!(slope >= least && slope <= greatest)) keep(n - 1);
    const run = x[n] - x[anchor];
    least = Math.max(least, (y[n] - TOLERANCE - y[anchor]) / run);
    greatest = Math.min(greatest, (y[n] + TOLERANCE - y[anchor]) / run);
  }
  if (x.length > 1) keep(x.length - 1);
  return kept;
}
