import { rgb } from 'd3-color';
import { interpolateMagma, interpolateRainbow, interpolateRdBu } from 'd3-scale-chromatic';
import type { Raster, Scheme } from './figure.ts';
import type { Range } from './range.ts';

/** An odd number, so that zero has a colour of its own. */
export const SHADES = 255;

/** For each scheme, its colours from the lowest value to the highest, as pixels of red, green, blue and alpha. */
export type Shades = Readonly<Record<Scheme, Uint32Array>>;

function sampled(colourAt: (place: number) => string): Uint32Array {
  const bytes = Array.from({ length: SHADES }, (_, shade) => {
    const { r, g, b } = rgb(colourAt(shade / (SHADES - 1)));
    return [r, g, b, 255];
  });
  return new Uint32Array(Uint8ClampedArray.from(bytes.flat()).buffer);
}

export const LIGHT_SHADES: Shades = {
  signed: sampled((place) => interpolateRdBu(1 - place)),
  size: sampled((place) => interpolateMagma(1 - 0.85 * place)),
  cyclic: sampled(interpolateRainbow),
};

/** The values at the two ends of a raster's colour bar. */
export function colourRange({ full, scheme }: Raster): Range {
  return [scheme === 'size' ? 0 : -full, full];
}

/** A raster in colour, one pixel a value, from the top row down. */
export function pixelsOf(raster: Raster, shades: Shades): Uint8ClampedArray<ArrayBuffer> {
  const { columns, rows, values, scheme = 'signed' } = raster;
  const [low, high] = colourRange(raster);
  const [colours, scale] = [shades[scheme], (SHADES - 1) / (high - low)];
  const pixels = new Uint32Array(columns * rows);
  for (let row = 0; row < rows; row++) {
    const to = (rows - 1 - row) * columns;
    for (let column = 0; column < columns; column++) {
      const shade = 0.5 + scale * (values[row * columns + column] - low);
      if (!Number.isNaN(shade)) pixels[to + column] = colours[Math.min(Math.max(shade, 0), SHADES - 1) | 0];
    }
  }
  return new Uint8ClampedArray(pixels.buffer);
}
