import { drawFigure } from './draw.ts';
import type { Figure, Ink, Pen, Points, Raster } from './figure.ts';
import type { Box, Size } from './layout.ts';
import { type Paints, PRINT } from './paints.ts';
import { pngUrl } from './png.ts';
import { pixelsOf } from './shading.ts';
import { DASHES, TEXT_SIZE, type Surface, type TextStyle } from './surface.ts';
import { svgPage } from './svg-page.ts';

type Attributes = Record<string, string | number | undefined>;
type Node = Record<string, unknown>;

export async function svgOf(figure: Figure, size: Size, paints: Paints = PRINT): Promise<string> {
  const surface = new SvgSurface(paints);
  drawFigure(surface, figure, size);
  return svgPage(size, `${TEXT_SIZE}px ${paints.fontFamily}`, { g: await surface.finish() });
}

/** Builds a tree rather than text, so that the user's names are escaped by its writer. */
class SvgSurface implements Surface {
  readonly #paints: Paints;
  readonly #pictures: Promise<unknown>[] = [];
  /** The writer gathers elements by name, so each has a group of its own to keep them in order. */
  #groups: Node[] = [];
  #clips = 0;

  constructor(paints: Paints) {
    this.#paints = paints;
  }

  line({ x, y }: Points, { ink, width = 1, dashed, opacity, fill }: Pen): void {
    this.#add(fill ? 'polygon' : 'polyline', {
      points: Array.from(x, (_, n) => `${x[n].toFixed(2)},${y[n].toFixed(2)}`).join(' '),
      fill: fill ? this.#paints.colours[fill] : 'none',
      stroke: this.#paints.colours[ink],
      'stroke-width': width,
      'stroke-opacity': opacity,
      'stroke-linejoin': 'bevel',
      'stroke-dasharray': dashed ? DASHES.join(' ') : undefined,
    });
  }

  fill(box: Box, ink: Ink, opacity?: number): void {
    this.#add('rect', { ...placed(box), fill: this.#paints.colours[ink], opacity });
  }

  text(text: string, x: number, y: number, { ink, align = 'start', bold, upright }: TextStyle): void {
    const node = this.#add('text', {
      transform: `translate(${x.toFixed(2)} ${y.toFixed(2)})${upright ? ' rotate(-90)' : ''}`,
      y: (0.35 * TEXT_SIZE).toFixed(2),
      fill: this.#paints.colours[ink],
      'text-anchor': align === 'center' ? 'middle' : align,
      'font-weight': bold ? 600 : undefined,
    });
    node['#text'] = text;
  }

  measure(text: string, bold?: boolean): number {
    return this.#paints.measure(text, bold);
  }

  image(raster: Raster, box: Box): void {
    const node = this.#add('image', {
      ...placed(box),
      preserveAspectRatio: 'none',
      'image-rendering': 'optimizeSpeed',
    });
    const encoded = pngUrl(pixelsOf(raster, this.#paints.shades), raster.columns, raster.rows);
    this.#pictures.push(encoded.then((url) => (node['@href'] = url)));
  }

  clipped(box: Box, draw: () => void): void {
    const id = `clip${++this.#clips}`;
    const outer = this.#groups;
    this.#add('clipPath', { id }).rect = element(placed(box));
    this.#add('g', { 'clip-path': `url(#${id})` }).g = this.#groups = [];
    draw();
    this.#groups = outer;
  }

  async finish(): Promise<Node[]> {
    await Promise.all(this.#pictures);
    return this.#groups;
  }

  #add(name: string, attributes: Attributes): Node {
    const node = element(attributes);
    this.#groups.push({ [name]: node });
    return node;
  }
}

function element(attributes: Attributes): Node {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([key, value]) => [`@${key}`, value]));
}

function placed({ left, top, width, height }: Box): Attributes {
  return { x: left, y: top, width, height };
}
