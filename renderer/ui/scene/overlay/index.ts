import type { Drawing } from '../drawing.ts';
import { drawAxes } from './axes.ts';
import { drawCaption, drawCompass, drawScale } from './furniture.ts';
import { drawLabels, drawSelection } from './labels.ts';
import { drawLegend } from './legend.ts';
import { Pen } from './pen.ts';

/** In order of precedence: later text gives way to earlier. */
const OVERLAYS = [drawCaption, drawLegend, drawCompass, drawScale, drawSelection, drawAxes, drawLabels];

/** Draws the flat part of a picture. The screen, PNGs and films all get the same one. */
export function drawOverlay(context: CanvasRenderingContext2D, drawing: Drawing, pixelRatio: number): void {
  context.save();
  context.scale(pixelRatio, pixelRatio);
  const pen = new Pen(context, drawing.palette);
  for (const draw of OVERLAYS) draw(pen, drawing);
  context.restore();
}
