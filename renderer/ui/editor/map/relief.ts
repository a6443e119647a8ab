import { mean } from 'd3-array';
import { groundHeight } from '../../../../core/model/ground.ts';
import type { Model } from '../../../../core/model/schema.ts';
import type { Extent } from './viewport.ts';

const SIZE = 256;
/** Low ground to high, laid thinly over the theme's canvas colour. */
const LAND_TINTS = [[74, 140, 112], [196, 186, 124], [176, 122, 84]]; // prettier-ignore
const SEA_TINTS = [[28, 86, 160], [140, 200, 235]]; // prettier-ignore
export const RELIEF_OPACITY = 0.55;

export interface Relief {
  readonly extent: Extent;
  readonly image: OffscreenCanvas;
  readonly lowest: number;
  readonly highest: number;
  readonly seaLevel?: number;
}

/** Red, green and blue. The sea floor and the land each have their own colours, so that the coast shows. */
export function tintAt(
  { lowest, highest, seaLevel = -Infinity }: Omit<Relief, 'extent' | 'image'>,
  z: number,
): number[] {
  const [tints, low, high] =
    z < seaLevel ? [SEA_TINTS, lowest, Math.min(highest, seaLevel)] : [LAND_TINTS, Math.max(lowest, seaLevel), highest];
  const level = ((z - low) / (high - low) || 0) * (tints.length - 1);
  const below = Math.min(Math.floor(level), tints.length - 2);
  return tints[below].map((tint, channel) => tint + (level - below) * (tints[below + 1][channel] - tint));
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
  // Gentle terrain is lit as strongly as steep, or it would not show. An even slope has nothing to show.
  const usual = mean(facing) ?? 0;
  const steepest = facing.reduce((most, slope) => Math.max(most, Math.abs(slope)), 1e-12);
  const span = { lowest, highest, seaLevel: model.sea?.level };
  const pixels = new ImageData(SIZE, SIZE);
  heights.forEach((height, pixel) => {
    const lit = (facing[pixel] - usual) / steepest;
    const light = 1 + (lit > 0 ? 0.25 : 0.55) * lit;
    tintAt(span, height).forEach((tint, channel) => (pixels.data[4 * pixel + channel] = light * tint));
    pixels.data[4 * pixel + 3] = 255 * RELIEF_OPACITY;
  });
  const image = new OffscreenCanvas(SIZE, SIZE);
  image.getContext('2d')?.putImageData(pixels, 0, 0);
  return { extent: { x, y }, image, ...span };
}
