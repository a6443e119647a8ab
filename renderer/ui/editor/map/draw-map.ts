import { between, evenlySpaced } from '../../../../core/model/surface.ts';
import { extent } from 'd3-array';
import type { Glyph } from '../kinds/item-kind.ts';
import { brief, metresText, roundStep, ticks } from '../numbers.ts';
import type { Feature } from './features.ts';
import { RELIEF_OPACITY, tintAt } from './relief.ts';
import type { Relief } from './relief.ts';
import { holds, MARGIN, toGround, toScreen } from './viewport.ts';
import type { Extent, Point, Viewport } from './viewport.ts';

export interface MapPicture {
  readonly viewport: Viewport;
  readonly domain: Extent;
  readonly relief: Relief | undefined;
  readonly features: readonly Feature[];
  readonly chosen: Feature | undefined;
  /** The subfaults of lists, and the corners of something that is being pointed out. */
  readonly subfaults: readonly Point[];
  readonly spotlight: readonly Point[];
}

type Context = CanvasRenderingContext2D;
type Token = (name: string) => string;

const MOST_NAMES = 60;
const STAR = Array.from({ length: 10 }, (_, corner): Point => {
  const radius = corner % 2 ? 0.75 : 1.8;
  return [radius * Math.sin((corner * Math.PI) / 5), -radius * Math.cos((corner * Math.PI) / 5)];
});
// prettier-ignore
const GLYPHS: Record<Glyph, { corners: readonly Point[]; colour: string }> = {
  star: { corners: STAR, colour: 'source' },
  shot: { corners: STAR, colour: 'series-4' },
  triangle: { corners: [[-1, -0.7], [1, -0.7], [0, 1.1]], colour: 'receiver' },
  diamond: { corners: [[0, -1.2], [1.2, 0], [0, 1.2], [-1.2, 0]], colour: 'receiver' },
  dot: { corners: [[0, -0.7], [0.7, 0], [0, 0.7], [-0.7, 0]], colour: 'receiver' },
  square: { corners: [[-0.7, -0.7], [0.7, -0.7], [0.7, 0.7], [-0.7, 0.7]], colour: 'series-3' },
};

export function drawMap(canvas: HTMLCanvasElement, picture: MapPicture): void {
  const { width, height } = picture.viewport;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = canvas.getContext('2d');
  if (!context) return;
  const style = getComputedStyle(canvas);
  const token: Token = (name) => style.getPropertyValue(`--${name}`);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = `10.5px ${token('font')}`;
  context.textBaseline = 'middle';
  context.lineJoin = 'round';
  drawGround(context, token, picture);
  drawOutlines(context, token, picture);
  drawFeatures(context, token, picture);
  drawAxes(context, token, picture.viewport);
  drawLegends(context, token, picture);
}

function rectangle(viewport: Viewport, { x, y }: Extent): [number, number, number, number] {
  const [left, top] = toScreen(viewport, [x[0], y[1]]);
  const [right, bottom] = toScreen(viewport, [x[1], y[0]]);
  return [left, top, right - left, bottom - top];
}

/** Ticks at one spacing on both axes, with their places on the screen. */
function gridLines(viewport: Viewport): Record<'x' | 'y', { value: number; at: number }[]> {
  const [west, north] = toGround(viewport, [MARGIN.left, 0]);
  const [east, south] = toGround(viewport, [viewport.width, viewport.height - MARGIN.bottom]);
  const along = (from: number, to: number, axis: number): { value: number; at: number }[] =>
    ticks(from, to, (to - from) / (56 * viewport.metresPerPixel)).map((value) => ({
      value,
      at: Math.round(toScreen(viewport, [value, value])[axis]),
    }));
  return { x: along(west, east, 0), y: along(south, north, 1) };
}

function drawGround(context: Context, token: Token, { viewport, domain, relief }: MapPicture): void {
  context.fillStyle = token('canvas');
  context.fillRect(...rectangle(viewport, domain));
  if (relief) context.drawImage(relief.image, ...rectangle(viewport, relief.extent));
  const { x, y } = gridLines(viewport);
  context.fillStyle = token('text-muted');
  context.globalAlpha = 0.14;
  for (const { at } of x) context.fillRect(at, 0, 1, viewport.height);
  for (const { at } of y) context.fillRect(0, at, viewport.width, 1);
  context.globalAlpha = 1;
  context.strokeStyle = token('text-muted');
  context.strokeRect(...rectangle(viewport, domain));
}

function drawOutlines(context: Context, token: Token, { viewport, features, subfaults, spotlight }: MapPicture): void {
  context.save();
  context.fillStyle = token('source');
  for (const point of subfaults) context.fillRect(...toScreen(viewport, point), 1.5, 1.5);
  context.lineWidth = 1.5;
  for (const { outline, glyph } of features.filter(({ outline }) => outline.length > 0)) {
    context.strokeStyle = token(GLYPHS[glyph].colour);
    context.beginPath();
    for (const point of outline) context.lineTo(...toScreen(viewport, point));
    context.stroke();
  }
  if (spotlight.length > 0) {
    const [x, y] = [0, 1].map((axis) => extent(spotlight, (point) => point[axis]) as [number, number]);
    const [left, top, width, height] = rectangle(viewport, { x, y });
    context.strokeStyle = token('danger');
    context.strokeRect(left, top, width, height);
    context.beginPath();
    context.arc(left + width / 2, top + height / 2, Math.hypot(width, height) / 2 + 12, 0, 2 * Math.PI);
    context.stroke();
  }
  context.restore();
}

function drawFeatures(context: Context, token: Token, { viewport, domain, features, chosen }: MapPicture): void {
  const inSight = ([left, top]: Point): boolean =>
    left > 0 && top > -9 && left < viewport.width + 9 && top < viewport.height;
  const marks = features.flatMap((feature) =>
    feature.points
      .map((point) => ({ feature, at: toScreen(viewport, point), inside: holds(domain, point) }))
      .filter(({ at }) => inSight(at)),
  );
  const size = Math.max(1.5, Math.min(5, 50 / Math.sqrt(marks.length)));
  const colours = Object.fromEntries(Object.entries(GLYPHS).map(([glyph, { colour }]) => [glyph, token(colour)]));
  const danger = token('danger');
  context.strokeStyle = token('canvas');
  for (const { feature, at, inside } of marks) {
    const radius = feature.glyph === 'star' ? Math.max(size, 4) : size;
    context.fillStyle = inside ? colours[feature.glyph] : danger;
    if (!inside) cross(context, at, Math.max(radius, 3));
    else if (radius < 2) context.fillRect(at[0] - 1, at[1] - 1, 2, 2);
    else polygon(context, at, GLYPHS[feature.glyph].corners, radius);
  }

  context.strokeStyle = token('accent');
  context.lineWidth = 1.5;
  for (const { at } of chosen?.handles ?? []) {
    context.beginPath();
    context.arc(...toScreen(viewport, at), 11, 0, 2 * Math.PI);
    context.stroke();
  }
  const visible = features.filter(({ handles }) => handles.length > 0 && inSight(toScreen(viewport, handles[0].at)));
  drawNames(context, token, viewport, [
    ...(chosen ? [chosen] : []),
    ...(visible.length <= MOST_NAMES ? visible.toReversed() : []),
  ]);
}

function polygon(context: Context, [left, top]: Point, corners: readonly Point[], radius: number): void {
  context.beginPath();
  for (const [x, y] of corners) context.lineTo(left + radius * x, top + radius * y);
  context.closePath();
  context.stroke();
  context.fill();
}

function cross(context: Context, [left, top]: Point, radius: number): void {
  for (const angle of [Math.PI / 4, -Math.PI / 4]) {
    context.beginPath();
    context.ellipse(left, top, 1.4 * radius, 1.3, angle, 0, 2 * Math.PI);
    context.fill();
  }
}

/** A name that would overlap an earlier one is left out. */
function drawNames(context: Context, token: Token, viewport: Viewport, features: readonly Feature[]): void {
  const taken: { left: number; top: number; width: number }[] = [];
  context.textAlign = 'center';
  context.fillStyle = token('text');
  for (const { name, handles } of features.filter((feature) => feature.handles.length > 0)) {
    const [left, top] = toScreen(viewport, handles[0].at);
    const width = Math.min(context.measureText(name).width, 160);
    if (
      taken.some(
        (other) => Math.abs(other.top - top) < 12 && Math.abs(other.left - left) < (other.width + width) / 2 + 4,
      )
    )
      continue;
    if (name) taken.push({ left, top, width });
    context.fillText(name, left, top - 18, 160);
  }
}

function drawAxes(context: Context, token: Token, viewport: Viewport): void {
  const { width, height, metresPerPixel } = viewport;
  const floor = height - MARGIN.bottom;
  context.fillStyle = token('panel');
  context.fillRect(0, 0, MARGIN.left, height);
  context.fillRect(0, floor, width, MARGIN.bottom);
  context.fillStyle = token('border');
  context.fillRect(MARGIN.left - 1, 0, 1, floor);
  context.fillRect(MARGIN.left - 1, floor, width, 1);

  const { x, y } = gridLines(viewport);
  const [unit, metres] = metresPerPixel > 9 ? ['km', 1000] : ['m', 1];
  context.fillStyle = token('text-muted');
  context.textAlign = 'center';
  for (const { value, at } of x) if (at < width - 52) context.fillText(brief(value / metres, 10), at, floor + 12);
  context.textAlign = 'right';
  for (const { value, at } of y)
    if (at > 24) context.fillText(brief(value / metres, 10), MARGIN.left - 5, at, MARGIN.left - 6);
  context.fillStyle = token('text');
  context.fillText(`x, ${unit}`, width - 6, floor + 12);
  context.fillText(`y, ${unit}`, MARGIN.left - 5, 10);
}

function drawLegends(context: Context, token: Token, { viewport, relief }: MapPicture): void {
  const top = viewport.height - MARGIN.bottom - 10;
  const left = MARGIN.left + 8;
  const metres = roundStep(40 * viewport.metresPerPixel);
  const length = metres / viewport.metresPerPixel;
  context.fillStyle = token('text');
  context.fillRect(left, top - 1, length, 2);
  for (const end of [left, left + length - 1]) context.fillRect(end, top - 4, 1, 8);
  context.textAlign = 'left';
  context.fillText(metresText(metres), left + length + 5, top);
  if (!relief) return;

  const digits = Math.abs(relief.highest - relief.lowest) >= 20 ? 0 : 2;
  const [lowest, highest] = [relief.lowest, relief.highest].map((z) => brief(Number(z.toFixed(digits)), 7));
  const end = viewport.width - 12 - context.measureText(`${highest} m`).width;
  context.fillText(`${highest} m`, end + 4, top);
  context.textAlign = 'right';
  context.fillText(`Ground z ${lowest}`, end - 54, top);
  const ramp = context.createLinearGradient(end - 50, 0, end, 0);
  for (const share of evenlySpaced([0, 1], 51)) {
    const tint = tintAt(relief, between(relief.lowest, relief.highest, share));
    ramp.addColorStop(share, `rgb(${tint.join(' ')} / ${RELIEF_OPACITY})`);
  }
  context.fillStyle = ramp;
  context.fillRect(end - 50, top - 4, 50, 8);
}
