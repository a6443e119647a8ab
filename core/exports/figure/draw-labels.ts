import { contains } from './range.ts';
import type { Axis, Figure, Panel, Raster } from './figure.ts';
import { pixelY, valueAt, type Box, type Size } from './layout.ts';
import { colourRange } from './shading.ts';
import type { Surface } from './surface.ts';
import { ticksOf } from './ticks.ts';

const EDGE = 10;
const LINE_HEIGHT = 13;
const SWATCH = 16;
const LEGEND_GAP = 12;

/** Shortens text, with an ellipsis, until it fits. */
export function fitted(surface: Surface, text: string, width: number, bold: boolean = false): string {
  const whole = surface.measure(text, bold);
  if (whole <= width) return text;
  for (let count = Math.ceil((text.length * width) / whole); count > 0; count--) {
    const shortened = `${text.slice(0, count).toWellFormed().trimEnd()}…`;
    if (surface.measure(shortened, bold) <= width) return shortened;
  }
  return '';
}

/** The title and legend, and the caption under them or, in a low figure, between them. */
export function drawHeading(surface: Surface, figure: Figure, { width }: Size, roomy: boolean): void {
  const y = roomy ? 15 : 13;
  const room = width - 2 * EDGE;
  const legendLeft = drawLegend(surface, figure, width - EDGE, y, 0.7 * room);
  const title = fitted(surface, figure.title, legendLeft - EDGE, true);
  surface.text(title, EDGE, y, { ink: 'text', bold: true });
  const left = roomy ? EDGE : EDGE + surface.measure(title, true) + 8;
  const caption = fitted(surface, figure.caption, roomy ? room : legendLeft - left);
  surface.text(caption, left, roomy ? y + 17 : y, { ink: 'text-muted' });
}

/** Draws leftwards from `right`, shortening the longest labels to keep within `room`, and says where it ended. */
function drawLegend(surface: Surface, { legend }: Figure, right: number, y: number, room: number): number {
  const furniture = SWATCH + 4 + LEGEND_GAP;
  const widths = legend.map(({ label }) => surface.measure(label)).sort((a, b) => a - b);
  let spare = room - legend.length * furniture;
  let widest = Infinity;
  widths.forEach((width, index) => {
    if (width > spare / (widths.length - index)) widest = Math.min(widest, spare / (widths.length - index));
    spare -= Math.min(width, widest);
  });
  let x = right;
  for (const { label, pen } of legend.toReversed()) {
    const text = fitted(surface, label, widest);
    surface.text(text, x, y, { ink: 'text', align: 'end' });
    x -= surface.measure(text) + 4;
    surface.line({ x: [x - SWATCH, x], y: [y, y] }, { ...pen, width: 2 });
    x -= SWATCH + LEGEND_GAP;
  }
  return x;
}

export function drawTags(surface: Surface, { tags = [], y: axis }: Panel, box: Box): void {
  const taken: number[] = [];
  for (const tag of tags) {
    const y = pixelY(axis, box, tag.y);
    if (!contains(axis.range, tag.y) || taken.some((other) => Math.abs(other - y) < LINE_HEIGHT)) continue;
    taken.push(y);
    surface.text(fitted(surface, tag.text, 64), box.left + box.width + 6, y, { ink: tag.ink });
  }
}

const RAMP_STEPS = 64;
/** Beside a map that is a thin strip, there is then still room for a scale. */
const LEAST_BAR_HEIGHT = 120;

export function drawColourBar(surface: Surface, raster: Raster, panel: Box): void {
  const height = Math.max(panel.height, LEAST_BAR_HEIGHT);
  const bar = { ...panel, left: panel.left + panel.width + 12, width: 9, height };
  const { label } = raster;
  const axis: Axis = { label, range: colourRange(raster) };
  const values = Float32Array.from({ length: RAMP_STEPS + 1 }, (_, step) => valueAt(axis, step / RAMP_STEPS));
  surface.image({ ...raster, columns: 1, rows: values.length, values }, bar);
  for (const tick of ticksOf(axis, Math.min(bar.height / 30, 6))) {
    surface.text(tick.label, bar.left + 13, pixelY(axis, bar, tick.value), { ink: 'text-muted' });
  }
  const text = fitted(surface, label, bar.height + 56);
  surface.text(text, bar.left + 64, bar.top + bar.height / 2, { ink: 'text', align: 'center', upright: true });
}
