import type { Drawing } from '../drawing.ts';
import type { Pixel } from '../lens.ts';
import { QUANTITIES } from '../quantities.ts';
import { formatNumber, roundDown } from '../units.ts';
import { EDGE, shifted, type Pen } from './pen.ts';

const COMPASS_RADIUS = 11;
const LONGEST_SCALE = 110;

export function drawCaption(pen: Pen, { picture, paint, palette }: Drawing): void {
  const { title } = QUANTITIES[picture.settings.quantity];
  pen.text(title, [EDGE, EDGE + 5], { colour: palette.text, size: 13, bold: true });
  pen.text(paint.subtitle, [EDGE, EDGE + 22], { size: 12 });
}

/** The needle shows north as on a map turned to the camera's bearing. */
export function drawCompass(pen: Pen, { picture, lens, palette }: Drawing): void {
  if (!picture.settings.axes) return;
  const centre: Pixel = [lens.size.width - EDGE - 24, lens.size.height - EDGE - 22];
  const azimuth = (picture.orbit.azimuth * Math.PI) / 180;
  const north: Pixel = [Math.sin(azimuth), Math.cos(azimuth)];
  const [left, right] = [-3.5, 3.5].map((distance) => shifted(centre, [north[1], -north[0]], distance));
  pen.context.beginPath();
  pen.context.arc(...centre, COMPASS_RADIUS + 1, 0, 2 * Math.PI);
  Object.assign(pen.context, { fillStyle: palette.canvas, strokeStyle: palette.muted, lineWidth: 0.75 });
  pen.context.fill();
  pen.context.stroke();
  pen.fill([left, shifted(centre, north, COMPASS_RADIUS), right], palette.text);
  pen.line([left, shifted(centre, north, -COMPASS_RADIUS), right], palette.muted, 0.75);
  pen.text('N', shifted(centre, north, COMPASS_RADIUS + 9), { colour: palette.text, bold: true, anchor: [0, 0] });
}

export function drawScale(pen: Pen, { picture, lens }: Drawing): void {
  const { axes, exaggeration } = picture.settings;
  const y = Math.round(lens.size.height - EDGE) - 0.5;
  const notes = exaggeration === 1 ? [] : [`vertical ×${formatNumber(exaggeration, 3)}`];
  let x = EDGE + 0.5;
  // An exaggerated picture says so even without its axes.
  if (axes) {
    const metres = roundDown(Math.min(LONGEST_SCALE, lens.size.width / 8) * lens.metresPerPixel);
    const end = x + Math.round(metres / lens.metresPerPixel);
    pen.line([
      [x, y - 5],
      [x, y],
      [end, y],
      [end, y - 5],
    ]);
    notes.unshift(metres >= 1000 ? `${formatNumber(metres / 1000)} km` : `${formatNumber(metres)} m`);
    x = end + 6;
  }
  pen.text(notes.join(' · '), [x, y - 3]);
}
