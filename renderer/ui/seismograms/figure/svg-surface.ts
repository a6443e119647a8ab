import type { Points } from '../series.ts';
import { CanvasSurface } from './canvas-surface.ts';
import { drawFigure } from './draw.ts';
import type { Figure, Ink, Pen, Raster } from './figure.ts';
import type { Box, Size } from './layout.ts';
import { newContext, type Palette } from './palette.ts';
import { DASHES, TEXT_SIZE, type Surface, type TextStyle } from './surface.ts';

type Attributes = Record<string, string | number | undefined>;

export function svgOf(figure: Figure, size: Size, palette: Palette): string {
  const root = element('svg', {
    ...size,
    viewBox: `0 0 ${size.width} ${size.height}`,
    'font-family': palette.fontFamily,
    'font-size': TEXT_SIZE,
  });
  drawFigure(new SvgSurface(root, palette), figure, size);
  return new XMLSerializer().serializeToString(root);
}

/** Builds elements rather than text, so that the user's names are escaped by the serialiser. */
class SvgSurface implements Surface {
  readonly #palette: Palette;
  readonly #ruler: CanvasSurface;
  #parent: SVGElement;
  #clips = 0;

  constructor(root: SVGElement, palette: Palette) {
    this.#parent = root;
    this.#palette = palette;
    this.#ruler = new CanvasSurface(newContext(1, 1), palette);
  }

  line({ x, y }: Points, { ink, width = 1, dashed, opacity }: Pen): void {
    this.#add('polyline', {
      points: Array.from(x, (_, n) => `${x[n].toFixed(2)},${y[n].toFixed(2)}`).join(' '),
      fill: 'none',
      stroke: this.#palette.colours[ink],
      'stroke-width': width,
      'stroke-opacity': opacity,
      'stroke-linejoin': 'bevel',
      'stroke-dasharray': dashed ? DASHES.join(' ') : undefined,
    });
  }

  fill(box: Box, ink: Ink, opacity?: number): void {
    this.#add('rect', { ...placed(box), fill: this.#palette.colours[ink], opacity });
  }

  text(text: string, x: number, y: number, { ink, align = 'start', bold, upright }: TextStyle): void {
    const node = this.#add('text', {
      transform: `translate(${x.toFixed(2)} ${y.toFixed(2)})${upright ? ' rotate(-90)' : ''}`,
      y: (0.35 * TEXT_SIZE).toFixed(2),
      fill: this.#palette.colours[ink],
      'text-anchor': align === 'center' ? 'middle' : align,
      'font-weight': bold ? 600 : undefined,
    });
    // XML has no way to write control characters.
    node.textContent = text.replace(/\p{Cc}/gu, ' ');
  }

  measure(text: string, bold?: boolean): number {
    return this.#ruler.measure(text, bold);
  }

  image(raster: Raster, box: Box): void {
    const href = this.#palette.picture(raster).toDataURL('image/png');
    this.#add('image', { ...placed(box), href, preserveAspectRatio: 'none', 'image-rendering': 'optimizeSpeed' });
  }

  clipped(box: Box, draw: () => void): void {
    const id = `clip${++this.#clips}`;
    const outer = this.#parent;
    this.#add('clipPath', { id }).append(element('rect', placed(box)));
    this.#parent = this.#add('g', { 'clip-path': `url(#${id})` });
    draw();
    this.#parent = outer;
  }

  #add(name: string, attributes: Attributes): SVGElement {
    return this.#parent.appendChild(element(name, attributes));
  }
}

function element(name: string, attributes: Attributes): SVGElement {
  const node = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) if (value !== undefined) node.setAttribute(key, String(value));
  return node;
}

function placed({ left, top, width, height }: Box): Attributes {
  return { x: left, y: top, width, height };
}
