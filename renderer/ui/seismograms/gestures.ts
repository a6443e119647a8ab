import type { Figure, Zoom } from '../../../core/exports/figure/figure.ts';
import { fractionOf } from '../../../core/exports/figure/layout.ts';
import { contains, panned, span, zoomed, type AxisWindow } from '../../../core/exports/figure/range.ts';

/** What an input asks for. */
export interface Intent {
  readonly zoom?: Zoom;
  readonly time?: number;
  readonly station?: number;
}

export interface PlotState {
  readonly figure: Figure;
  readonly station: number;
  readonly stationCount: number;
  /** Undefined where the horizontal axis is not time. */
  readonly cursor: { readonly time: number | undefined; readonly interval: number } | undefined;
}

export type Key = Pick<KeyboardEvent, 'key' | 'shiftKey'>;

const ZOOM_STEP = 1.5;
const PAN_STEP = 0.15;
const CURSOR_STEP = 0.005;

/** The vertical axis of a section or gather. The others fit theirs to the data. */
export function verticalWindow({ stack, panels }: Figure): AxisWindow | undefined {
  return stack && { range: panels[0].y.range, limits: stack.limits };
}

export function nearestStation({ stack }: Figure, y: number): number | undefined {
  if (!stack?.rows.length) return undefined;
  return stack.rows.reduce((best, row) => (Math.abs(row.y - y) < Math.abs(best.y - y) ? row : best)).station;
}

export function intentOfKey({ key, shiftKey }: Key, state: PlotState): Intent | undefined {
  const { figure, cursor } = state;
  const vertical = verticalWindow(figure);
  const direction = ['ArrowRight', 'ArrowUp', 'PageUp', '+', '='].includes(key) ? 1 : -1;
  switch (key) {
    case 'ArrowLeft':
    case 'ArrowRight':
      return cursor && !shiftKey
        ? stepCursor(figure, cursor, direction)
        : { zoom: { x: panned(figure.x, direction * PAN_STEP) } };
    case 'ArrowUp':
    case 'ArrowDown':
      return vertical && shiftKey
        ? { zoom: { y: panned(vertical, direction * PAN_STEP) } }
        : stepStation(state, direction);
    case 'PageUp':
    case 'PageDown': {
      const row = figure.stack?.rows.find(({ station }) => station === state.station);
      const about = row ? fractionOf(figure.panels[0].y, row.y) : 0.5;
      return vertical && { zoom: { y: zoomed(vertical, ZOOM_STEP ** -direction, about) } };
    }
    case '+':
    case '=':
    case '-': {
      const time = cursor?.time;
      const about = time !== undefined && contains(figure.x.range, time) ? fractionOf(figure.x, time) : 0.5;
      return { zoom: { x: zoomed(figure.x, ZOOM_STEP ** -direction, about) } };
    }
    case '0':
    case 'Home':
      return { zoom: { x: undefined, y: undefined } };
    default:
      return undefined;
  }
}

/** Moves the cursor by whole samples, and the window with it when it reaches an edge. */
function stepCursor({ x }: Figure, { time, interval }: NonNullable<PlotState['cursor']>, direction: number): Intent {
  if (time === undefined || !contains(x.range, time)) return { time: x.range[0] + span(x.range) / 2 };
  const step = interval * Math.max(Math.round((CURSOR_STEP * span(x.range)) / interval), 1);
  const next = Math.min(Math.max(time + direction * step, x.limits[0]), x.limits[1]);
  return contains(x.range, next) ? { time: next } : { time: next, zoom: { x: panned(x, direction * PAN_STEP) } };
}

/** Up and down follow the picture in a section or gather, and otherwise the list, in which down is the next. */
function stepStation({ figure, station, stationCount }: PlotState, direction: number): Intent {
  if (!figure.stack) return { station: Math.min(Math.max(station - direction, 0), stationCount - 1) };
  const rows = figure.stack.rows.toSorted((a, b) => a.y - b.y || a.station - b.station);
  if (rows.length === 0) return {};
  const place = rows.findIndex((row) => row.station === station);
  return { station: rows[place < 0 ? 0 : Math.min(Math.max(place + direction, 0), rows.length - 1)].station };
}
