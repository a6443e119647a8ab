import { contains } from './range.ts';
import { drawColourBar, drawHeading, drawTags, fitted } from './draw-labels.ts';
import { drawMarks } from './draw-marks.ts';
import type { Axis, Curve, Figure, Panel, Raster, Tick } from './figure.ts';
import { layOut, pixelX, pixelY, type Box, type Size } from './layout.ts';
import { simplify } from './simplify.ts';
import type { Surface } from './surface.ts';
import { ticksOf } from './ticks.ts';

/** The least distance between labelled ticks, in pixels. */
const TICK_SPACING = { x: 64, y: 30 };

/** Far enough outside any panel to be clipped, and near enough for every renderer to cope. */
const FARTHEST_PIXEL = 1e5;

export function drawFigure(surface: Surface, figure: Figure, size: Size): void {
  const layout = layOut(figure, size);
  const { plot } = layout;
  const bottom = plot.top + plot.height;
  surface.fill({ left: 0, top: 0, ...size }, 'canvas');
  drawHeading(surface, figure, size, layout.roomy);

  const ticks = ticksOf(figure.x, plot.width / TICK_SPACING.x);
  // Panels differ by a pixel, which must not give those of one scale different ticks.
  const mostYTicks = Math.max(Math.min(layout.panels[0].height / TICK_SPACING.y, 12), 3);
  figure.panels.forEach((panel, index) => {
    drawPanel(surface, figure, panel, layout.panels[index], { x: ticks, y: ticksOf(panel.y, mostYTicks) });
  });
  for (const { value, label } of ticks) {
    const x = pixelX(figure.x, plot, value);
    surface.fill({ left: Math.floor(x), top: bottom, width: 1, height: label ? 4 : 2 }, 'text-muted');
    const inside = Math.min(x, size.width - 2 - surface.measure(label) / 2);
    if (label) surface.text(label, inside, bottom + 12, { ink: 'text-muted', align: 'center' });
  }
  surface.text(figure.x.label, plot.left + plot.width / 2, bottom + 27, { ink: 'text', align: 'center' });
  if (figure.sharedLabel) drawSideLabel(surface, figure.sharedLabel, plot);
}

function drawPanel(
  surface: Surface,
  figure: Figure,
  panel: Panel,
  box: Box,
  { x: xTicks, y: yTicks }: Record<'x' | 'y', readonly Tick[]>,
): void {
  surface.clipped(box, () => {
    if (panel.raster) drawRaster(surface, figure.x, panel.y, box, panel.raster);
    else {
      for (const { value } of xTicks) {
        surface.fill({ ...box, left: Math.floor(pixelX(figure.x, box, value)), width: 1 }, 'grid');
      }
      for (const { value } of figure.stack ? [] : yTicks) {
        surface.fill({ ...box, top: Math.floor(pixelY(panel.y, box, value)), height: 1 }, 'grid');
      }
    }
    drawInvalid(surface, figure, box);
    for (const curve of panel.curves) drawCurve(surface, figure.x, panel.y, box, curve);
    drawMarks(surface, figure.x, panel, box);
  });
  drawFrame(surface, box);
  for (const { value, label } of yTicks) {
    const y = pixelY(panel.y, box, value);
    surface.fill(
      { left: box.left - (label ? 4 : 2), top: Math.floor(y), width: label ? 4 : 2, height: 1 },
      'text-muted',
    );
    // Labels at the very edge of stacked panels would run into their neighbours'.
    const clear = figure.panels.length === 1 || contains([box.top + 4, box.top + box.height - 4], y);
    if (label && clear) surface.text(label, box.left - 7, y, { ink: 'text-muted', align: 'end' });
  }
  if (!figure.sharedLabel) drawSideLabel(surface, panel.y.label, box);
  if (panel.title) drawCornerText(surface, panel.title, box, 'start');
  if (panel.note) drawCornerText(surface, panel.note, box, 'end');
  if (panel.raster) drawColourBar(surface, panel.raster, box);
  drawTags(surface, panel, box);
  if (panel.marker !== undefined && contains(panel.y.range, panel.marker)) {
    const y = pixelY(panel.y, box, panel.marker);
    const right = box.left + box.width;
    surface.line({ x: [right + 8, right + 2, right + 8], y: [y - 4, y, y + 4] }, { ink: 'text', width: 1.5 });
    surface.fill({ ...box, top: Math.floor(y), height: 1 }, 'text', 0.3);
  }
}

function drawCurve(surface: Surface, xAxis: Axis, yAxis: Axis, box: Box, curve: Curve): void {
  const x = new Float64Array(curve.x.length);
  const y = new Float64Array(curve.x.length);
  for (let n = 0; n < x.length; n++) {
    x[n] = pixelX(xAxis, box, curve.x[n]);
    y[n] = Math.min(Math.max(pixelY(yAxis, box, curve.y[n]), -FARTHEST_PIXEL), FARTHEST_PIXEL);
  }
  if (x.length > 1) surface.line(simplify({ x, y }), curve.pen);
}

function drawRaster(surface: Surface, xAxis: Axis, yAxis: Axis, box: Box, raster: Raster): void {
  const [left, right] = raster.x.map((value) => pixelX(xAxis, box, value));
  const [bottom, top] = raster.y.map((value) => pixelY(yAxis, box, value));
  surface.image(raster, { left, top, width: right - left, height: bottom - top });
}

function drawInvalid(surface: Surface, { x, invalid }: Figure, box: Box): void {
  if (!invalid) return;
  const edge = Math.min(Math.max(pixelX(x, box, invalid.edge), box.left), box.left + box.width);
  const [left, right] = invalid.side === 'above' ? [edge, box.left + box.width] : [box.left, edge];
  if (right === left) return;
  surface.fill({ ...box, left, width: right - left }, 'warning', 0.1);
  surface.line({ x: [edge, edge], y: [box.top, box.top + box.height] }, { ink: 'warning', dashed: true });
  const label = fitted(surface, invalid.label, right - left - 10);
  if (invalid.side === 'above') surface.text(label, edge + 6, box.top + 11, { ink: 'warning' });
  else surface.text(label, edge - 6, box.top + box.height - 11, { ink: 'warning', align: 'end' });
}

function drawFrame(surface: Surface, { left, top, width, height }: Box): void {
  const [x0, x1, y0, y1] = [left + 0.5, left + width + 0.5, top - 0.5, top + height - 0.5];
  surface.line({ x: [x0, x1, x1, x0, x0], y: [y0, y0, y1, y1, y0] }, { ink: 'border' });
}

function drawSideLabel(surface: Surface, label: string, box: Box): void {
  const text = fitted(surface, label, box.height + 56);
  surface.text(text, box.left - 57, box.top + box.height / 2, { ink: 'text', align: 'center', upright: true });
}

function drawCornerText(surface: Surface, text: string, box: Box, align: 'start' | 'end'): void {
  const bold = align === 'start';
  const width = surface.measure(text, bold) + 8;
  const left = bold ? box.left + 3 : box.left + box.width - width - 2;
  surface.fill({ left, top: box.top + 2, width, height: 15 }, 'canvas', 0.75);
  surface.text(text, left + 4, box.top + 10, { ink: bold ? 'text' : 'text-muted', bold });
}
