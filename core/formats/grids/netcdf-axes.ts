import { refuseAt } from '../../model/input-error.ts';
import { quote } from '../../model/wording.ts';
import type { Coordinates } from '../file-places.ts';
import { scaleOfUnit } from '../ground/rock.ts';
import { type Netcdf, sizeOf, textOf, unpacked, type Variable } from './netcdf.ts';

/** A dimension of a variable, with its coordinates in degrees or metres, rising. */
export interface Axis {
  readonly role: 'east' | 'north' | 'vertical';
  readonly values: Float64Array;
  /** How far into the variable each of those lies. */
  readonly offsets: Float64Array;
  readonly coordinates?: Coordinates;
  readonly source: Variable;
}

/** By name first, and then by what the attributes say. */
const ROLES: readonly (readonly [Axis['role'], RegExp, RegExp])[] = [
  ['east', /^(?:lon|east|x$)/i, /longitude|degrees?_?e|^x\b|_x_/i],
  ['north', /^(?:lat|north|y$)/i, /latitude|degrees?_?n|^y\b|_y_/i],
  ['vertical', /^(?:dep|elev|height|alt|z$)/i, /depth|^z\b|down/i],
];

function axisOf(source: Variable, stride: number): Axis | undefined {
  const [unit, about] = [
    textOf(source, 'units'),
    textOf(source, 'axis', 'standard_name', 'long_name', 'units', 'positive'),
  ];
  const [role] =
    ROLES.find(([, name]) => name.test(source.name)) ?? ROLES.find(([, , words]) => words.test(about)) ?? [];
  if (!role) return undefined;
  const scale = scaleOfUnit(unit, 'length');
  const inDegrees = !scale && /^l[ao]|degree/i.test(`${source.name} ${unit}`);
  const given = new Float64Array(source.shape[0]).map((_, n) => n).map(unpacked(source));
  // Longitudes may jump at the antimeridian.
  if (inDegrees && role === 'east') given.forEach((value, n) => (given[n] += value < given[n - 1] - 180 ? 360 : 0));
  const order = [...given.keys()].sort((a, b) => given[a] - given[b]);
  const values = Float64Array.from(order, (n) => given[n] * (scale ?? 1));
  if (!values.every((value, n) => Number.isFinite(value) && value !== values[n - 1])) {
    refuseAt(
      undefined,
      `The axis ${quote(source.name)} has a gap or a repeated value.`,
      'Give each of its nodes once.',
    );
  }
  return {
    role,
    values,
    offsets: Float64Array.from(order, (n) => n * stride),
    coordinates: inDegrees ? 'degrees' : scale ? 'metres' : undefined,
    source,
  };
}

/** East, north and perhaps vertical, if a variable lies over those, in whichever order. Other dimensions must be 1 long. */
export function axesOf({ variables }: Netcdf, { dimensions, shape }: Variable): Axis[] | undefined {
  if (shape.length < 2 || shape.includes(0)) return undefined;
  const found = dimensions.map((dimension, at) => {
    const source = variables.find(({ name, shape: own }) => name === dimension && own.join() === String(shape[at]));
    return source && axisOf(source, sizeOf(shape.slice(at + 1)));
  });
  const axes = ROLES.flatMap(([role]) => found.find((axis) => axis?.role === role) ?? []);
  const isWhole = sizeOf(axes.map(({ values }) => values.length)) === sizeOf(shape);
  return isWhole && axes[1]?.role === 'north' ? axes : undefined;
}
