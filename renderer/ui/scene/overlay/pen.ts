import type { Pixel } from '../lens.ts';
import type { Palette } from '../palette.ts';

export interface TextStyle {
  readonly colour?: string;
  readonly size?: number;
  readonly bold?: boolean;
  /** Where the anchor lies on the text, from −1 (its left or top) to 1 (its right or bottom). */
  readonly anchor?: Pixel;
}

interface Rectangle {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export const TEXT_SIZE = 11.5;
/** The clear border of the picture, in pixels. */
export const EDGE = 12;

/** Draws text and lines over the 3-D picture, and remembers where the text went so that labels need not collide. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  readonly palette: Palette;
  private readonly taken: Rectangle[] = [];

  constructor(context: CanvasRenderingContext2D, palette: Palette) {
    this.context = context;
    this.palette = palette;
  }

  /** With a halo, to be read on any ground. Returns the text's width. */
  text(text: string, at: Pixel, style: TextStyle = {}): number {
    const { context } = this;
    const area = this.measure(text, at, style);
    const start = [area.left, area.top + area.height / 2 + 0.5] as const;
    Object.assign(context, { textBaseline: 'middle', lineJoin: 'round', lineWidth: 3, globalAlpha: 0.8 });
    context.strokeStyle = this.palette.canvas;
    context.strokeText(text, ...start);
    context.globalAlpha = 1;
    context.fillStyle = style.colour ?? this.palette.muted;
    context.fillText(text, ...start);
    this.reserve(area);
    return area.width;
  }

  /** Draws the text only where it touches no other, and says whether it did. */
  textIfClear(text: string, at: Pixel, style: TextStyle = {}): boolean {
    const area = this.measure(text, at, style);
    if (this.taken.some((other) => touch(area, other))) return false;
    this.text(text, at, style);
    return true;
  }

  reserve(area: Rectangle): void {
    this.taken.push(area);
  }

  line(points: readonly Pixel[], colour: string = this.palette.muted, width: number = 1): void {
    this.trace(points);
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width });
    this.context.stroke();
  }

  fill(points: readonly Pixel[], colour: string): void {
    this.trace(points);
    this.context.fillStyle = colour;
    this.context.fill();
  }

  private trace(points: readonly Pixel[]): void {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
  }

  private measure(text: string, [x, y]: Pixel, { size = TEXT_SIZE, bold, anchor = [-1, 0] }: TextStyle): Rectangle {
    this.context.font = `${bold ? 600 : 400} ${size}px ${this.palette.font}`;
    const { width } = this.context.measureText(text);
    return { left: x - (width * (1 + anchor[0])) / 2, top: y - (size * (1 + anchor[1])) / 2, width, height: size };
  }
}

function touch(a: Rectangle, b: Rectangle): boolean {
  const apartAcross = Math.max(a.left - b.left - b.width, b.left - a.left - a.width);
  const apartDown = Math.max(a.top - b.top - b.height, b.top - a.top - a.height);
  return apartAcross < 5 && apartDown < 1;
}

export function shifted([x, y]: Pixel, [dx, dy]: Pixel, distance: number = 1): Pixel {
  return [x + dx * distance, y + dy * distance];
}
