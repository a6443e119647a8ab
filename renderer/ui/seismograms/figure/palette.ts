import { interpolateRdBu } from 'd3-scale-chromatic';
import { INKS, type Ink, type Raster } from './figure.ts';
import { TEXT_SIZE } from './surface.ts';

/** An odd number, so that zero has a colour of its own. */
const SHADES = 255;

/** A theme's colours and type, as canvases and files need them. */
export class Palette {
  readonly colours: Readonly<Record<Ink, string>>;
  readonly fontFamily: string;
  readonly #shades: Uint32Array;
  readonly #pictures = new WeakMap<Raster, HTMLCanvasElement>();

  constructor(element: Element, theme: 'light' | 'dark') {
    const style = getComputedStyle(element);
    const token = (name: string): string => style.getPropertyValue(`--${name}`).trim();
    this.colours = Object.fromEntries(INKS.map((ink) => [ink, token(ink)])) as Record<Ink, string>;
    this.fontFamily = token('font');
    // Negative is blue and positive red. On a dark ground, zero is dark too, so that quiet stretches do not glare.
    const { 'series-1': blue, 'series-2': red, 'panel-raised': middle } = this.colours;
    const light = Array.from({ length: 11 }, (_, stop) => interpolateRdBu(1 - stop / 10));
    this.#shades = blend(theme === 'light' ? light : [blue, middle, red]);
  }

  font(bold: boolean = false): string {
    return `${bold ? 600 : 400} ${TEXT_SIZE}px ${this.fontFamily}`;
  }

  /** A raster in colour, one pixel a value. */
  picture(raster: Raster): HTMLCanvasElement {
    const known = this.#pictures.get(raster);
    if (known) return known;
    const { columns, rows, values, full } = raster;
    const image = new ImageData(columns, rows);
    const pixels = new Uint32Array(image.data.buffer);
    const shades = this.#shades;
    const middle = (SHADES - 1) / 2;
    const scale = middle / full;
    for (let row = 0; row < rows; row++) {
      const to = (rows - 1 - row) * columns;
      for (let column = 0; column < columns; column++) {
        const shade = middle + 0.5 + scale * values[row * columns + column];
        if (!Number.isNaN(shade)) pixels[to + column] = shades[Math.min(Math.max(shade, 0), SHADES - 1) | 0];
      }
    }
    const context = newContext(columns, rows);
    context.putImageData(image, 0, 0);
    this.#pictures.set(raster, context.canvas);
    return context.canvas;
  }
}

export function newContext(width: number, height: number): CanvasRenderingContext2D {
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
