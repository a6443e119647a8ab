import Delaunator from 'delaunator';
import { refuseAt } from '../../model/input-error.ts';
import { LIMITS } from '../../model/limits.ts';
import { figure } from '../../model/wording.ts';
import { scaleOfUnit } from '../ground/rock.ts';
import { readNumberTable } from '../number-table.ts';
import { type Cells, cellsOnAxes, coordinatesNamed, heightOrGap, type Raster } from './raster.ts';

type Points = readonly (readonly number[])[];
type Gridded = Cells & Pick<Raster, 'notes'>;

/** Points that fill less than this share of the crossings of their own lines are scattered. */
const LEAST_SHARE = 0.25;
const NAMES = [/^(?:x|east|lon)/i, /^(?:y|north|lat)/i, /^(?:z|elev|height|alt|depth|topo|bathy)/i];

function onLines([xs, ys, zs]: Points, axes: readonly Float64Array[], lines: readonly number[]): Gridded {
  const [columnOf, rowOf] = axes.map((axis) => new Map(Array.from(axis, (value, index) => [value, index])));
  const width = axes[0].length;
  const heights = new Float64Array(width * axes[1].length).fill(NaN);
  zs.forEach((z, point) => {
    const node = Number(columnOf.get(xs[point])) + width * Number(rowOf.get(ys[point]));
    if (!Number.isNaN(heights[node]) && heights[node] !== z) {
      refuseAt(lines[point], `There is already another height at x = ${xs[point]}, y = ${ys[point]}.`, 'Keep one.');
    }
    heights[node] = z;
  });
  return cellsOnAxes(axes[0], axes[1], (column, row) => heights[column + width * row]);
}

/** Flat triangles between the points, sampled at half their mean spacing. Beyond their hull there is no data. */
function triangulated([xs, ys, zs]: Points, axes: readonly Float64Array[]): Gridded {
  const [x, y] = axes.map((axis): [number, number] => [axis[0], axis[axis.length - 1]]);
  const nodes = Math.min(4 * zs.length, LIMITS.gridHeights);
  const columns = Math.min(Math.max(Math.round(Math.sqrt((nodes * (x[1] - x[0])) / (y[1] - y[0]))), 2), nodes / 2) || 2;
  const rows = Math.max(Math.floor(nodes / columns), 2);
  const us = xs.map((value) => ((value - x[0]) / (x[1] - x[0])) * (columns - 1));
  const vs = ys.map((value) => ((value - y[0]) / (y[1] - y[0])) * (rows - 1));
  const { triangles } = new Delaunator(new Float64Array(2 * us.length).map((_, n) => (n % 2 ? vs : us)[n >> 1]));
  if (triangles.length === 0) refuseAt(undefined, 'The points lie along one line.', 'Give points that cover an area.');
  const values = new Float64Array(columns * rows).fill(NaN);
  for (let first = 0; first < triangles.length; first += 3) {
    const [a, b, c] = triangles.subarray(first, first + 3);
    const area = (us[b] - us[a]) * (vs[c] - vs[a]) - (us[c] - us[a]) * (vs[b] - vs[a]);
    for (let j = Math.ceil(Math.min(vs[a], vs[b], vs[c])); j <= Math.max(vs[a], vs[b], vs[c]); j++) {
      for (let i = Math.ceil(Math.min(us[a], us[b], us[c])); i <= Math.max(us[a], us[b], us[c]); i++) {
        const s = ((i - us[a]) * (vs[c] - vs[a]) - (us[c] - us[a]) * (j - vs[a])) / area;
        const t = ((us[b] - us[a]) * (j - vs[a]) - (i - us[a]) * (vs[b] - vs[a])) / area;
        if (Math.min(s, t, 1 - s - t) >= -1e-9)
          values[i + columns * j] = zs[a] + s * (zs[b] - zs[a]) + t * (zs[c] - zs[a]);
      }
    }
  }
  const note = `The ${figure(zs.length)} points are not on a grid along the axes, and are interpolated onto one of ${columns} × ${rows}.`;
  return { x, y, columns, rows, values, notes: [note] };
}

/** Reads rows of x, y and z in any order, on a grid or scattered. A heading may name the three in another order. */
export function readXyzGrid(text: string): Raster {
  const { columns, lines, heading } = readNumberTable(text, [3], LIMITS.gridHeights, 'x, y and z');
  const named = NAMES.map((name) => heading.findIndex((word) => name.test(word)));
  const isNamed = heading.length === 3 && !named.includes(-1);
  const [xs, ys, zs] = (isNamed ? named : [0, 1, 2]).map((column) => columns[column]);
  const points = [xs, ys, zs.map((z) => heightOrGap(z))];
  const axes = [xs, ys].map((values) => Float64Array.from(new Set(values)).sort());
  const fillsLines = zs.length >= LEAST_SHARE * axes[0].length * axes[1].length;
  const name = isNamed ? heading[named[2]] : '';
  const unit = scaleOfUnit(/[\s_([]+(\w+)\W*$/.exec(name)?.[1] ?? '', 'length') ?? 1;
  return {
    format: 'XYZ points',
    coordinates: coordinatesNamed(heading),
    scale: /^depth/i.test(name) ? -unit : unit,
    ...(fillsLines ? onLines(points, axes, lines) : triangulated(points, axes)),
  };
}
