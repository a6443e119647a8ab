import { ticks } from 'd3-array';
import { clamp } from '../box.ts';
import type { Drawing } from '../drawing.ts';
import { partColour, placeOnScale } from '../paint.ts';
import { QUANTITIES } from '../quantities.ts';
import { displayUnit, formatNumber } from '../units.ts';
import { EDGE, type Pen } from './pen.ts';

const BAR_WIDTH = 11;
const BAR_TOP = 42;
const ROW_HEIGHT = 17;
const LONGEST_NAME = 22;

export function drawLegend(pen: Pen, drawing: Drawing): void {
  if (drawing.paint.legend === 'bar') drawColourBar(pen, drawing);
  if (drawing.paint.legend === 'layers') drawLayerKey(pen, drawing);
}

function drawColourBar(pen: Pen, { picture, paint, lens, palette }: Drawing): void {
  const { scale } = paint;
  const left = Math.round(lens.size.width - EDGE - 52);
  const right = left + BAR_WIDTH;
  const height = Math.round(clamp(lens.size.height * 0.4, 70, 240));
  const bottom = BAR_TOP + height;

  const gradient = pen.context.createLinearGradient(0, bottom, 0, BAR_TOP);
  for (let stop = 0; stop <= 32; stop++) gradient.addColorStop(stop / 32, scale.map(stop / 32));
  // A pointed end says that values go on past it.
  const [above, below] = [paint.clipped ? 8 : 0, paint.clipped && scale.signed ? 8 : 0];
  const middle = (left + right) / 2;
  pen.line(
    [
      [left, BAR_TOP],
      [middle, BAR_TOP - above],
      [right, BAR_TOP],
      [right, bottom],
      [middle, bottom + below],
      [left, bottom],
      [left, BAR_TOP],
    ],
    palette.muted,
  );
  pen.context.fillStyle = gradient;
  pen.context.fill();
  pen.reserve({ left, top: BAR_TOP, width: BAR_WIDTH, height });

  const unit = displayUnit(scale.high, QUANTITIES[picture.settings.quantity].unit);
  pen.text(unit.name, [middle + 6, EDGE + 8], { colour: palette.text, anchor: [0, 0] });
  const values = ticks(scale.low / unit.size, scale.high / unit.size, clamp(height / 36, 3, 6));
  // From zero outwards, so that crowded labels drop out evenly on both sides.
  for (const value of values.sort((a, b) => Math.abs(a) - Math.abs(b))) {
    const y = bottom - height * placeOnScale(scale, value * unit.size);
    if (!pen.textIfClear(formatNumber(value), [right + 6, y])) continue;
    pen.line([
      [right, y],
      [right + 3, y],
    ]);
  }
}

function drawLayerKey(pen: Pen, { picture, lens, palette }: Drawing): void {
  const names = picture.world.layerNames;
  const rows = Math.max(2, Math.floor((lens.size.height * 0.6) / ROW_HEIGHT));
  const shown = names.length > rows ? names.slice(0, rows - 1) : names;
  const right = lens.size.width - EDGE;
  const rowAt = (row: number): number => EDGE + 6 + row * ROW_HEIGHT;
  for (const [layer, name] of shown.entries()) {
    pen.context.fillStyle = partColour(picture.world, picture.theme, layer);
    pen.context.fillRect(right - BAR_WIDTH, rowAt(layer) - BAR_WIDTH / 2, BAR_WIDTH, BAR_WIDTH);
    const text = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
    pen.text(text, [right - BAR_WIDTH - 6, rowAt(layer)], { colour: palette.text, anchor: [1, 0] });
  }
  if (shown !== names)
    pen.text(`${names.length - shown.length} more`, [right, rowAt(shown.length)], { anchor: [1, 0] });
}
