import { interpolateViridis } from 'd3-scale-chromatic';
import { extremes, type Point, type Sketch } from '../../../core/formats/import/preview-parts.ts';

const PADDING = 10;

/** Fits points into the canvas. With an `aspect`, the length of a unit of x over that of y is kept. */
function placer(
  { width, height }: HTMLCanvasElement,
  points: readonly Point[],
  aspect?: number,
): (point: Point) => [number, number] {
  const [x, y] = [0, 1].map((axis) => extremes(points.map((point) => point[axis])));
  const [across, up] = [(width - 4 * PADDING) / (x[1] - x[0]), (height - 4 * PADDING) / (y[1] - y[0])];
  const shared = aspect && Math.min(across / aspect, up);
  const [sx, sy] = (shared ? [shared * aspect, shared] : [across, up]).map((scale) =>
    Number.isFinite(scale) ? scale : 0,
  );
  return ([east, north]) => [
    width / 2 + sx * (east - (x[0] + x[1]) / 2),
    height / 2 - sy * (north - (y[0] + y[1]) / 2),
  ];
}

/** North is up. Cells with no data stay clear. */
export function drawSketch(canvas: HTMLCanvasElement, sketch: Sketch): void {
  const pen = canvas.getContext('2d');
  if (!pen) return;
  pen.reset();
  pen.fillStyle = pen.strokeStyle = getComputedStyle(canvas).color;
  pen.lineWidth = 2;
  if ('points' in sketch) {
    const place = placer(
      canvas,
      sketch.points,
      sketch.coordinates === 'degrees' ? Math.cos((sketch.points[0][1] * Math.PI) / 180) : 1,
    );
    const size = sketch.points.length > 200 ? 4 : 10;
    for (const [x, y] of sketch.points.map(place)) pen.fillRect(x - size / 2, y - size / 2, size, size);
  } else if ('curves' in sketch) {
    const place = placer(canvas, sketch.curves.flat());
    for (const curve of sketch.curves) {
      pen.beginPath();
      for (const point of curve) pen.lineTo(...place(point));
      pen.stroke();
    }
  } else {
    const { columns, rows, values, aspect } = sketch;
    const [least, most] = extremes(values);
    const place = placer(
      canvas,
      [
        [0, 0],
        [columns, rows],
      ],
      (aspect * rows) / columns,
    );
    values.forEach((value, cell) => {
      if (Number.isNaN(value)) return;
      const [column, row] = [cell % columns, Math.floor(cell / columns)];
      const [[left, top], [right, bottom]] = [place([column, row + 1]), place([column + 1, row])];
      pen.fillStyle = interpolateViridis((value - least) / (most - least) || 0);
      pen.fillRect(left, top, right - left + 1, bottom - top + 1);
    });
  }
}
