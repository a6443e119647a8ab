import type { Figure, Ink, Panel } from '../../exports/figure/figure.ts';
import { figures } from '../../exports/figure/format.ts';
import { contains, extentOf, type Range } from '../../exports/figure/range.ts';
import type { Role } from '../study.ts';
import type { Work } from '../work.ts';
import type { Column, Table, ViewRequest } from './view.ts';
import { heading, roleLabel } from './wording.ts';

/** One line of a spectrum, whose `x` rises. */
export interface Line {
  readonly code: string;
  readonly role: Role;
  readonly ink: Ink;
  readonly x: Float64Array;
  readonly y: Float64Array;
}

export const CHANNEL_INKS: readonly Ink[] = ['series-1', 'series-2', 'series-3', 'series-4', 'text', 'text-muted'];

/** Below this fraction of the peak there is only rounding. */
const DYNAMIC_RANGE = 1e-6;

/** The lines on logarithmic axes, with the vertical one fitted to what lies within `range`. */
export function logPanel(lines: readonly Line[], range: Range, label: string): Panel {
  const curves = lines.map((line) => ({
    ...part(line, range, 1),
    pen: { ink: line.ink, width: line.ink === 'text' ? 2 : 1.25, dashed: line.role === 'overlay' },
  }));
  const [least, greatest] = extentOf(curves.flatMap(({ y }) => (y.length > 0 ? extentOf(y) : [])));
  const top = greatest > 0 ? greatest : 1;
  // A component that is zero by symmetry must not squash the others.
  const floors = curves.map(({ y }) => extentOf(y)).filter(([, peak]) => peak > 1e3 * DYNAMIC_RANGE * top);
  const bottom = Math.max(floors.length > 0 ? Math.min(...floors.map(([floor]) => floor)) : least, DYNAMIC_RANGE * top);
  return { y: { label, log: true, range: [Math.min(bottom, top / 5) / 1.3, top * 1.6] }, curves };
}

export function logLegend({ study }: ViewRequest, lines: readonly Line[]): Figure['legend'] {
  const own = lines.filter(({ role }) => role === 'run').map(({ code, ink }) => ({ label: code, pen: { ink } }));
  if (own.length === lines.length) return own;
  return [...own, { label: roleLabel(study, 'overlay'), pen: { ink: 'text-muted', dashed: true } }];
}

export function logReadout(lines: readonly Line[], at: number, unit: string): string {
  const values = lines
    .filter(({ role, x }) => role === 'run' && contains([x[0], x[x.length - 1]], at))
    .map(({ code, x, y }) => {
      const above = Math.max(firstReaching(x, at), 1);
      const weight = (at - x[above - 1]) / (x[above] - x[above - 1]);
      return `${code} ${figures(y[above - 1] + weight * (y[above] - y[above - 1]))}`;
    });
  return values.length > 0 ? `${values.join('   ')} ${unit}` : '';
}

/** The lines within `range`: one table for each horizontal sampling, with a column that marks the valid band. */
export function logTables(
  { study, station }: ViewRequest,
  lines: readonly Line[],
  { x: axis, invalid }: Required<Pick<Figure, 'x' | 'invalid'>>,
  name: string,
  unit: string,
): Table[] {
  const sampling = ({ x }: Line): string => `${x[0]} ${x.length}`;
  return [...Map.groupBy(lines, sampling).values()].map((group, index) => {
    const { x } = part(group[0], axis.range, 0);
    const valid = x.map((value) => Number(invalid.side === 'above' ? value <= invalid.edge : value >= invalid.edge));
    const column = (line: Line): Column => ({
      heading: heading(study, station, `${line.code} ${name}`, line.role, unit),
      values: () => part(line, axis.range, 0).y,
    });
    const first = { heading: axis.label.charAt(0).toLowerCase() + axis.label.slice(1), values: (): Float64Array => x };
    const last = { heading: 'in valid band', values: (): Float64Array => valid };
    return { suffix: index === 0 ? '' : '-overlay', columns: [first, ...group.map(column), last] };
  });
}

function part({ x, y }: Line, range: Range, margin: number): { x: Float64Array; y: Float64Array } {
  const from = Math.max(firstReaching(x, range[0] * (1 - 1e-9)) - margin, 0);
  const to = firstReaching(x, range[1] * (1 + 1e-9)) + margin;
  return { x: x.subarray(from, to), y: y.subarray(from, to) };
}

function firstReaching(values: Float64Array, least: number): number {
  const index = values.findIndex((value) => value >= least);
  return index < 0 ? values.length : index;
}

/** Remembers one station's lines for as long as their study lives, so that a zoom or pan computes nothing. */
export class LineMemo {
  readonly #known = new WeakMap<object, { key: string; lines: Line[] }>();

  *get(study: object, key: string, compute: Work<Line[]>): Work<Line[]> {
    const known = this.#known.get(study);
    if (known?.key === key) return known.lines;
    const lines = yield* compute;
    this.#known.set(study, { key, lines });
    return lines;
  }
}
