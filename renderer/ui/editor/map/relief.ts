import { groundHeight } from '../../../../core/model/ground.ts';
import type { Model } from '../../../../core/model/schema.ts';
import type { Extent } from './viewport.ts';

const SIZE = 256;
/** Low ground to high, laid thinly over the theme's canvas colour. */
export const RELIEF_TINTS = [[74, 140, 112], [196, 186, 124], [176, 122, 84]]; // prettier-ignore
export const RELIEF_OPACITY = 0.55;

export interface Relief {
  readonly extent: Extent;
  readonly image: OffscreenCanvas;
  readonly lowest: number;
  readonly highest: number;
}

/** The terrain tinted by height and lit from the north-west; undefined if it is level. */
export function shadeRelief(model: Model): Relief | undefined {
  if (typeof model.terrain !== 'object') return undefined;
  const { x, y } = model.domain;
  const [dx, dy] = [(x[1] - x[0]) / SIZE, (y[1] - y[0]) / SIZE];
  const heights = Float64Array.from({ length: SIZE * SIZE }, (_, pixel) =>
    groundHeight(model, x[0] + ((pixel % SIZE) + 0.5) * dx, y[1] - (Math.floor(pixel / SIZE) + 0.5) * dy),
  );
  const lowest = heights.reduce((a, b) => Math.min(a, b));
  const highest = heights.reduce((a, b) => Math.max(a, b));
  if (!(highest > lowest)) return undefined;

  const facing = heights.map((_, pixel) => {
    const [column, row] = [Math.min(pixel % SIZE, SIZE - 2), Math.min(Math.floor(pixel / SIZE), SIZE - 2)];
    const at = row * SIZE + column;
    return (heights[at + 1] - heights[at]) / dx + (heights[at + SIZE] - heights[at]) / dy;
  });
  // Gentle terrain is lit as strongly as steep, or it would not show.
  const steepest = facing.reduce((most, slope) => Math.max(most, Math.abs(slope)), 1e-12);
  const pixels = new ImageData(SIZE, SIZE);
  heights.forEach((height, pixel) => {
    const level = ((height - lowest) / (highest - lowest)) * (RELIEF_TINTS.length - 1);
    const below = Math.min(Math.floor(level), RELIEF_TINTS.length - 2);
    const light = 1 + ((facing[pixel] > 0 ? 0.25 : 0.55) * facing[pixel]) / steepest;
    RELIEF_TINTS[below].forEach((tint, channel) => {
      pixels.data[4 * pixel + channel] = light * (tint + (level - below) * (RELIEF_TINTS[below + 1][channel] - tint));
    });
    pixels.data[4 * pixel + 3] = 255 * RELIEF_OPACITY;
  });
  const image = new OffscreenCanvas(SIZE, SIZE);
  image.getContext('2d')?.putImageData(pixels, 0, 0);
  return { extent: { x, y }, image, lowest, highest };
}
