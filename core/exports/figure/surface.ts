import type { Ink, Pen, Points, Raster } from './figure.ts';
import type { Box } from './layout.ts';

export interface TextStyle {
  readonly ink: Ink;
  readonly align?: 'start' | 'center' | 'end';
  readonly bold?: boolean;
  /** Reads from the bottom up. */
  readonly upright?: boolean;
}

/** What a figure is drawn on, in pixels from the top left. Text is centred on its `y`. */
export interface Surface {
  line(points: Points, pen: Pen): void;
  fill(box: Box, ink: Ink, opacity?: number): void;
  text(text: string, x: number, y: number, style: TextStyle): void;
  measure(text: string, bold?: boolean): number;
  image(raster: Raster, box: Box): void;
  clipped(box: Box, draw: () => void): void;
}

export const TEXT_SIZE = 11.5;
export const DASHES = [5, 3];
