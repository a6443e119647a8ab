import { fitted } from './draw-labels.ts';
import type { Arrows, Axis, Ink, Mark, Panel, Pen, Points } from './figure.ts';
import { type Box, pixelX, pixelY } from './layout.ts';
import type { Surface } from './surface.ts';

/** Corners about a centre, going round from the top, at these distances in turn. */
function ring(count: number, ...radii: number[]): Points {
  const along = (turn: (angle: number) => number): number[] =>
    Array.from({ length: count }, (_, n) => radii[n % radii.length] * turn((2 * Math.PI * n) / count));
  return { x: along(Math.sin), y: along((angle) => -Math.cos(angle)) };
}

const SHAPES: Readonly<Record<Mark['shape'], Points>> = {
  dot: ring(8, 3.2),
  triangle: { x: [-5.5, 5.5, 0], y: [-4, -4, 5.5] },
  star: ring(10, 9, 3.8),
};

const LABEL = { gap: 8, height: 14, widest: 90 };
/** In pixels. A shorter arrow would be all head. */
const [SHORTEST_ARROW, ARROW_HEAD] = [1.5, 5];

/** All that lies over a panel's colours and curves. */
export function drawMarks(surface: Surface, xAxis: Axis, panel: Panel, box: Box): void {
  const { outlines = [], marks = [], arrows } = panel;
  const [across, down] = [(x: number): number => pixelX(xAxis, box, x), (y: number): number => pixelY(panel.y, box, y)];
  for (const { x, y, pen } of outlines) withHalo(surface, { x: Array.from(x, across), y: Array.from(y, down) }, pen);
  const pixels = arrows ? arrows.scale * box.width : 0;
  for (const { x, y, right, up, ink } of arrows?.list ?? []) {
    drawArrow(surface, across(x), down(y), pixels * right, -pixels * up, ink);
  }
  const placed = marks.map((mark) => ({ ...mark, x: across(mark.x), y: down(mark.y) }));
  for (const { x, y, shape, ink, size = 1 } of placed) {
    const corners = SHAPES[shape];
    const points = { x: Array.from(corners.x, (dx) => x + size * dx), y: Array.from(corners.y, (dy) => y + size * dy) };
    surface.line(points, { ink: 'canvas', fill: ink });
  }
  drawNames(surface, placed);
  if (arrows) drawArrowKey(surface, arrows.key, pixels, box);
}

/** So that a line shows on any colour. */
function withHalo(surface: Surface, points: Points, pen: Pen): void {
  surface.line(points, { ink: 'canvas', width: (pen.width ?? 1) + 1.5, opacity: 0.55 });
  surface.line(points, pen);
}

function drawArrow(surface: Surface, x: number, y: number, dx: number, dy: number, ink: Ink): void {
  const length = Math.hypot(dx, dy);
  if (!(length >= SHORTEST_ARROW)) return;
  const [tipX, tipY, head] = [x + dx, y + dy, Math.min(ARROW_HEAD / length, 0.6)];
  const [backX, backY, wing] = [tipX - head * dx, tipY - head * dy, 0.45 * head];
  const points = {
    x: [x, tipX, backX + wing * dy, tipX, backX - wing * dy],
    y: [y, tipY, backY - wing * dx, tipY, backY + wing * dx],
  };
  withHalo(surface, points, { ink, width: ink === 'text' ? 1 : 1.6 });
}

/** As many as fit without touching, the later ones first, since those are drawn on top. */
function drawNames(surface: Surface, marks: readonly Mark[]): void {
  const taken: Box[] = [];
  for (const { x, y, label } of marks.toReversed()) {
    if (!label) continue;
    const text = fitted(surface, label, LABEL.widest);
    const width = surface.measure(text) + 4;
    const box = { left: x - width / 2, top: y - LABEL.gap - LABEL.height, width, height: LABEL.height };
    const touches = (other: Box): boolean =>
      Math.abs(other.top - box.top) < box.height &&
      other.left < box.left + width &&
      box.left < other.left + other.width;
    if (taken.some(touches)) continue;
    taken.push(box);
    surface.fill(box, 'canvas', 0.7);
    surface.text(text, x, box.top + box.height / 2, { ink: 'text', align: 'center' });
  }
}

function drawArrowKey(surface: Surface, { value, label }: Arrows['key'], pixels: number, box: Box): void {
  const [left, y, length] = [box.left + 12, box.top + box.height - 15, value * pixels];
  surface.fill({ left: left - 6, top: y - 9, width: length + surface.measure(label) + 18, height: 18 }, 'canvas', 0.85);
  drawArrow(surface, left, y, length, 0, 'text');
  surface.text(label, left + length + 6, y, { ink: 'text' });
}
