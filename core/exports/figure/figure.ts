import type { Range, AxisWindow } from './range.ts';

/** The theme's tokens that figures are drawn in. */
export const INKS = [
  'canvas',
  'panel-raised',
  'grid',
  'border',
  'text',
  'text-muted',
  'warning',
  'source',
  'receiver',
  'series-1',
  'series-2',
  'series-3',
  'series-4',
] as const;
export type Ink = (typeof INKS)[number];

export interface Points {
  readonly x: ArrayLike<number>;
  readonly y: ArrayLike<number>;
}

export interface Pen {
  readonly ink: Ink;
  readonly width?: number;
  readonly dashed?: boolean;
  readonly opacity?: number;
  /** Closes the line, and colours what it holds. */
  readonly fill?: Ink;
}

export interface Tick {
  readonly value: number;
  /** Empty for a minor tick. */
  readonly label: string;
}

export interface Axis {
  /** With its unit. */
  readonly label: string;
  readonly range: Range;
  readonly log?: boolean;
  /** Takes the place of the usual round ticks. About `most` at the most may be labelled. */
  readonly ticks?: (range: Range, most: number) => Tick[];
}

export type MovableAxis = Axis & AxisWindow;

export interface Curve extends Points {
  readonly pen: Pen;
}

/** Colours for values of either sign, for those from zero up, and for an angle, whose two ends meet. */
export type Scheme = 'signed' | 'size' | 'cyclic';

/** Values as colours, with row 0 at the bottom. NaN is left blank. */
export interface Raster {
  readonly x: Range;
  readonly y: Range;
  readonly columns: number;
  readonly rows: number;
  readonly values: Float32Array;
  /** The size at which the colours saturate. */
  readonly full: number;
  /** `signed` by default. */
  readonly scheme?: Scheme;
  readonly label: string;
}

export interface Mark {
  readonly x: number;
  readonly y: number;
  readonly shape: 'dot' | 'triangle' | 'star';
  readonly ink: Ink;
  /** A factor on its usual size. */
  readonly size?: number;
  readonly label?: string;
}

/** Vectors from their places, all to one scale. */
export interface Arrows {
  readonly list: readonly { x: number; y: number; right: number; up: number; ink: Ink }[];
  /** The share of the panel's width that a vector of 1 takes. */
  readonly scale: number;
  /** The one in the corner that shows the scale. */
  readonly key: { readonly value: number; readonly label: string };
}

/** A station's place on the vertical axis of a section or gather. */
export interface Row {
  readonly station: number;
  readonly y: number;
}

export interface Panel {
  readonly y: Axis;
  readonly curves: readonly Curve[];
  readonly raster?: Raster;
  /** Lines that, unlike curves, may turn back. */
  readonly outlines?: readonly Curve[];
  readonly marks?: readonly Mark[];
  readonly arrows?: Arrows;
  /** Written in the top corners. */
  readonly title?: string;
  readonly note?: string;
  /** Names in the right margin, as many as fit, the earlier ones first. */
  readonly tags?: readonly { readonly y: number; readonly text: string; readonly ink: Ink }[];
  /** A height marked at both edges. */
  readonly marker?: number | undefined;
}

/** A picture in the data's own coordinates: cheap to draw, on the screen or into a file, under any zoom. */
export interface Figure {
  readonly title: string;
  /** What was done to the data. */
  readonly caption: string;
  readonly legend: readonly { readonly label: string; readonly pen: Pen }[];
  readonly x: MovableAxis & { readonly unit: string };
  /** Stacked from the top, sharing the horizontal axis. */
  readonly panels: readonly Panel[];
  /** Whether a unit is as long on one axis as on the other, as on a map. */
  readonly isToScale?: boolean;
  /** Written once beside all the panels, in place of their own labels. */
  readonly sharedLabel?: string;
  /** The stretch of the horizontal axis that lies outside the valid band. */
  readonly invalid?: { readonly edge: number; readonly side: 'below' | 'above'; readonly label: string };
  /** For a section, gather or map: how far its one vertical axis may be moved, and the stations drawn along it. */
  readonly stack?: { readonly limits: Range; readonly rows: readonly Row[] };
  /** The values at a place on the horizontal axis, in words: of the selected station, unless another is named. */
  readout(x: number, station?: number): string;
  /** The same for a place on a map. */
  readAt?(x: number, y: number): string;
}

/** The user's zoom and pan. An axis that is left out shows what its view chooses. */
export interface Zoom {
  readonly x?: Range | undefined;
  readonly y?: Range | undefined;
}

/** A figure under a newer zoom than it was made for: what is drawn until the new one is ready. */
export function rezoomed(figure: Figure, zoom: Zoom): Figure {
  const { x, panels, stack } = figure;
  const { y } = zoom;
  return {
    ...figure,
    x: { ...x, range: zoom.x ?? x.range },
    panels: stack && y ? panels.map((panel) => ({ ...panel, y: { ...panel.y, range: y } })) : panels,
  };
}
