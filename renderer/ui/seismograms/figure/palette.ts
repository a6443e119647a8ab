import { INKS, type Ink, type Raster } from '../../../../core/exports/figure/figure.ts';
import type { Paints } from '../../../../core/exports/figure/paints.ts';
import { LIGHT_SHADES, pixelsOf, SHADES, type Shades } from '../../../../core/exports/figure/shading.ts';
import { TEXT_SIZE } from '../../../../core/exports/figure/surface.ts';

/** A theme's colours and type, as canvases and files need them. */
export class Palette implements Paints {
  readonly colours: Readonly<Record<Ink, string>>;
  readonly fontFamily: string;
  readonly shades: Shades;
  readonly #ruler = newContext(1, 1);
  readonly #pictures = new WeakMap<Raster, HTMLCanvasElement>();

  constructor(element: Element, theme: 'light' | 'dark') {
    const style = getComputedStyle(element);
    const token = (name: string): string => style.getPropertyValue(`--${name}`).trim();
    this.colours = Object.fromEntries(INKS.map((ink) => [ink, token(ink)])) as Record<Ink, string>;
    this.fontFamily = token('font');
    // Negative is blue and positive red. On a dark ground, zero is dark too, so that quiet stretches do not glare.
    const { 'series-1': blue, 'series-2': red, 'panel-raised': middle } = this.colours;
    this.shades = theme === 'light' ? LIGHT_SHADES : { ...LIGHT_SHADES, signed: blend([blue, middle, red]) };
  }

  font(bold: boolean = false): string {
    return `${bold ? 600 : 400} ${TEXT_SIZE}px ${this.fontFamily}`;
  }

  measure(text: string, bold?: boolean): number {
    this.#ruler.font = this.font(bold);
    return this.#ruler.measureText(text).width;
  }

  /** A raster in colour, one pixel a value. */
  picture(raster: Raster): HTMLCanvasElement {
    const known = this.#pictures.get(raster);
    if (known) return known;
    const context = newContext(raster.columns, raster.rows);
    context.putImageData(new ImageData(pixelsOf(raster, this.shades), raster.columns), 0, 0);
    this.#pictures.set(raster, context.canvas);
    return context.canvas;
  }
}

function newContext(width: number, height: number): CanvasRenderingContext2D {
  return contextOf(Object.assign(document.createElement('canvas'), { width, height }));
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  // This keeps drawing on the CPU: the GPU belongs to the solver, and is slow at long thin lines besides.
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('There is no memory left for a canvas.');
  return context;
}

function blend(stops: readonly string[]): Uint32Array {
  const context = newContext(SHADES, 1);
  const gradient = context.createLinearGradient(0, 0, SHADES, 0);
  stops.forEach((colour, index) => {
    gradient.addColorStop(index / (stops.length - 1), colour);
  });
  context.fillStyle = gradient;
  context.fillRect(0, 0, SHADES, 1);
  return new Uint32Array(context.getImageData(0, 0, SHADES, 1).data.buffer);
}
