import { drawFigure } from '../../../../core/exports/figure/draw.ts';
import type { Figure, Ink, Pen, Points, Raster } from '../../../../core/exports/figure/figure.ts';
import type { Box, Size } from '../../../../core/exports/figure/layout.ts';
import { contextOf, type Palette } from './palette.ts';
import { DASHES, type Surface, type TextStyle } from '../../../../core/exports/figure/surface.ts';

/** Sizes the canvas to `scale` device pixels for each of the figure's, and draws on it. */
export function paint(canvas: HTMLCanvasElement, figure: Figure, size: Size, palette: Palette, scale: number): void {
  const [width, height] = [Math.round(size.width * scale), Math.round(size.height * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = contextOf(canvas);
  context.setTransform(scale, 0, 0, scale, 0, 0);
  drawFigure(new CanvasSurface(context, palette), figure, size);
}

/** Device pixels for each of the screen's: about 300 dots an inch at the size shown. */
const PNG_SCALE = 3;
const MOST_PNG_PIXELS = 25e6;

export async function pngOf(figure: Figure, size: Size, palette: Palette): Promise<Uint8Array> {
  const canvas = document.createElement('canvas');
  paint(canvas, figure, size, palette, Math.min(PNG_SCALE, Math.sqrt(MOST_PNG_PIXELS / (size.width * size.height))));
  const blob = await new Promise<Blob | null>((resolve) => {
    canvas.toBlob(resolve, 'image/png');
  });
  if (!blob) throw new Error('The picture is too large. Make the window smaller, or save it as SVG.');
  return new Uint8Array(await blob.arrayBuffer());
}

class CanvasSurface implements Surface {
  readonly #context: CanvasRenderingContext2D;
  readonly #palette: Palette;

  constructor(context: CanvasRenderingContext2D, palette: Palette) {
    this.#context = context;
    this.#palette = palette;
  }

  line({ x, y }: Points, { ink, width = 1, dashed, opacity = 1, fill }: Pen): void {
    const context = this.#context;
    context.strokeStyle = this.#palette.colours[ink];
    context.lineWidth = width;
    context.lineJoin = 'bevel';
    context.setLineDash(dashed ? DASHES : []);
    context.beginPath();
    for (let n = 0; n < x.length; n++) context.lineTo(x[n], y[n]);
    if (fill) {
      context.closePath();
      context.fillStyle = this.#palette.colours[fill];
      context.fill();
    }
    context.globalAlpha = opacity;
    context.stroke();
    context.globalAlpha = 1;
  }

  fill({ left, top, width, height }: Box, ink: Ink, opacity: number = 1): void {
    this.#context.fillStyle = this.#palette.colours[ink];
    this.#context.globalAlpha = opacity;
    this.#context.fillRect(left, top, width, height);
    this.#context.globalAlpha = 1;
  }

  text(text: string, x: number, y: number, { ink, align = 'start', bold, upright }: TextStyle): void {
    const context = this.#context;
    context.save();
    context.font = this.#palette.font(bold);
    context.fillStyle = this.#palette.colours[ink];
    context.textAlign = align;
    context.textBaseline = 'middle';
    context.translate(x, y);
    if (upright) context.rotate(-Math.PI / 2);
    context.fillText(text, 0, 0);
    context.restore();
  }

  measure(text: string, bold: boolean = false): number {
    return this.#palette.measure(text, bold);
  }

  image(raster: Raster, { left, top, width, height }: Box): void {
    this.#context.imageSmoothingEnabled = false;
    this.#context.drawImage(this.#palette.picture(raster), left, top, width, height);
  }

  clipped({ left, top, width, height }: Box, draw: () => void): void {
    this.#context.save();
    this.#context.beginPath();
    this.#context.rect(left, top, width, height);
    this.#context.clip();
    draw();
    this.#context.restore();
  }
}
