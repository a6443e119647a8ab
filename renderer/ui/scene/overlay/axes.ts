import { ticks } from 'd3-array';
import type { Vec3 } from '../../../../core/model/vector.ts';
import { alongAxes, toFraction, type Axis } from '../box.ts';
import type { Drawing } from '../drawing.ts';
import type { Lens, Pixel } from '../lens.ts';
import { formatNumber, lengthUnit } from '../units.ts';
import { shifted, type Pen } from './pen.ts';

const NAMES = ['East', 'North', 'z'];
/** An axis that looks shorter than this many pixels is seen end on. */
const SHORTEST = 24;
/** Degrees of elevation above which the floor's edges are hidden behind the top. */
const OVERHEAD = 75;

/** Along the two edges of the floor that are nearest to the camera, and up the leftmost edge of the box. */
export function drawAxes(pen: Pen, drawing: Drawing): void {
  const { picture, lens } = drawing;
  if (!picture.settings.axes) return;
  const overhead = picture.orbit.elevation > OVERHEAD;
  const side = lens.sideOf([0.5, 0.5, 0.5]);
  const near: Vec3 = [Number(side[0] > 0), Number(side[1] > 0), Number(overhead)];
  drawAxis(pen, drawing, 0, near);
  drawAxis(pen, drawing, 1, near);
  if (!overhead) drawAxis(pen, drawing, 2, leftmostEdge(lens));
}

function leftmostEdge(lens: Lens): Vec3 {
  const corners = [0, 1].flatMap((x) => [0, 1].map((y): Vec3 => [x, y, 0]));
  return corners.reduce((best, corner) => (lens.project(corner)[0] < lens.project(best)[0] ? corner : best));
}

function drawAxis(pen: Pen, { picture, lens }: Drawing, axis: Axis, through: Vec3): void {
  const { box } = picture.world.ground;
  const pixelAt = (fraction: number): Pixel =>
    lens.project(alongAxes((along) => (along === axis ? fraction : through[along])));
  const [from, to, middle] = [0, 1, 0.5].map(pixelAt);
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (length < SHORTEST) return;

  const centre = lens.project([0.5, 0.5, 0.5]);
  const normal: Pixel = [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
  const facing = Math.sign(normal[0] * (middle[0] - centre[0]) + normal[1] * (middle[1] - centre[1])) || 1;
  const outward = shifted([0, 0], normal, facing);
  const anchor = shifted([0, 0], outward, -1 / Math.max(...outward.map(Math.abs)));

  const unit = lengthUnit(Math.max(...box.size));
  const [low, high] = [box.min[axis] / unit.size, (box.min[axis] + box.size[axis]) / unit.size];
  const values = ticks(low, high, Math.max(2, length / (axis === 2 ? 42 : 72)));
  pen.line([from, to]);
  for (const value of values) {
    const at = pixelAt(toFraction(box, axis, value * unit.size));
    pen.line([at, shifted(at, outward, 4)]);
    pen.textIfClear(formatNumber(value), shifted(at, outward, 7), { anchor });
  }

  const title = `${NAMES[axis]} (${unit.name})`;
  const style = { colour: pen.palette.text };
  if (axis === 2) {
    pen.textIfClear(title, shifted(to, [-4, -12]), { ...style, anchor: [1, 1] });
    return;
  }
  // As close to the numbers as it will go.
  for (let distance = 22; distance < 80; distance += 6) {
    if (pen.textIfClear(title, shifted(middle, outward, distance), { ...style, anchor })) return;
  }
}
