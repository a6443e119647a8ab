import type { Axis, Figure } from './figure.ts';
import { span } from './range.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Size {
  readonly left: number;
  readonly top: number;
}

export interface Layout {
  /** Around all the panels. */
  readonly plot: Box;
  readonly panels: readonly Box[];
  /** Whether the caption has a line of its own under the title. */
  readonly roomy: boolean;
}

const MARGIN = { left: 68, right: 14, bottom: 36 };
const TAG_MARGIN = 72;
const COLOUR_BAR_MARGIN = 86;

export function layOut({ x, panels, isToScale }: Figure, { width, height }: Size): Layout {
  const roomy = height >= 300;
  const top = roomy ? 46 : 26;
  const gap = roomy ? 10 : 4;
  const right = panels[0].raster ? COLOUR_BAR_MARGIN : panels[0].tags ? TAG_MARGIN : MARGIN.right;
  const room = {
    left: MARGIN.left,
    top,
    width: Math.max(width - MARGIN.left - right, 1),
    height: Math.max(height - top - MARGIN.bottom, panels.length * (gap + 1)),
  };
  const plot = isToScale ? shaped(room, span(x.range) / span(panels[0].y.range)) : room;
  const pitch = (plot.height + gap) / panels.length;
  const boxes = panels.map((_, index) => {
    const from = Math.round(top + index * pitch);
    return { ...plot, top: from, height: Math.round(top + (index + 1) * pitch - gap) - from };
  });
  return { plot, panels: boxes, roomy };
}

/** The largest box of this width over height, at the top of the room and in its middle. */
function shaped(room: Box, aspect: number): Box {
  const width = Math.ceil(Math.min(room.width, room.height * aspect));
  return { ...room, left: room.left + Math.floor((room.width - width) / 2), width, height: Math.ceil(width / aspect) };
}

/** How far along an axis a value lies, from 0 to 1. */
export function fractionOf({ range: [low, high], log }: Axis, value: number): number {
  return log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
}

export function valueAt({ range: [low, high], log }: Axis, fraction: number): number {
  return log ? low * (high / low) ** fraction : low + fraction * (high - low);
}

export function pixelX(axis: Axis, box: Box, value: number): number {
  return box.left + fractionOf(axis, value) * box.width;
}

export function pixelY(axis: Axis, box: Box, value: number): number {
  return box.top + (1 - fractionOf(axis, value)) * box.height;
}
