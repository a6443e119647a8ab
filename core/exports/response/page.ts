import type { Figure } from '../figure/figure.ts';
import { layOut, type Size } from '../figure/layout.ts';

const PAGE: Size = { width: 900, height: 760 };
/** Room for the caption, beside a narrow map. */
const LEAST_WIDTH = 640;

/** The size of a figure in a file. A map's is cut to its shape. */
export function pageFor(figure: Figure): Size {
  const [{ plot }, { plot: room }] = [layOut(figure, PAGE), layOut({ ...figure, isToScale: false }, PAGE)];
  return {
    width: Math.max(PAGE.width - room.width + plot.width, LEAST_WIDTH),
    height: Math.max(PAGE.height - room.height + plot.height, 300),
  };
}
