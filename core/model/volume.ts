import { meanSpeeds } from './anisotropy.ts';
import { degreesNear, projectionOf, tabulated } from './geography.ts';
import type { Sample } from './losses.ts';
import { withLastPlace } from './recent.ts';
import type { Model, Volume } from './schema.ts';
import type { MaterialSpec } from './schema/material.ts';

/** A gridded 3-D model: values at the nodes of a rectilinear grid, the first axis running fastest. */
export interface VolumeData {
  /** x or longitude, y or latitude, and z or depth. Each rises. */
  readonly axes: readonly [Float64Array, Float64Array, Float64Array];
  /** What the file itself says of its axes. */
  readonly coordinates?: 'metres' | 'degrees';
  readonly vertical?: 'z' | 'depth';
  readonly datum?: number;
  /** What its reader assumed or filled in. */
  readonly notes?: readonly string[];
  readonly vp: Float32Array;
  readonly vs: Float32Array;
  readonly rho: Float32Array;
  readonly qp?: Float32Array;
  readonly qs?: Float32Array;
  /** 21 constants a node. */
  readonly stiffness?: Float32Array;
  /** From the header of a SPECFEM3D file, which is then interpolated by that program's rules. */
  readonly limits?: Readonly<Record<'vp' | 'vs' | 'rho', readonly [number, number]>>;
}

export type ReadVolume = Volume & { readonly data: VolumeData };

/** The gridded model from which a material takes its values. */
export function volumeOf({ volumes }: Model, { volume }: MaterialSpec): ReadVolume | undefined {
  return volumes?.find((other): other is ReadVolume => other.name === volume && !!other.data);
}

const ranges = new WeakMap<Float32Array, [number, number]>();

/** The least and greatest of a column's values. */
export function rangeOf(values: Float32Array): [number, number] {
  const range = ranges.get(values) ?? [
    values.reduce((least, value) => Math.min(least, value)),
    values.reduce((most, value) => Math.max(most, value)),
  ];
  ranges.set(values, range);
  return range;
}

/** Turns model coordinates into those of a volume's axes. */
export interface VolumeFrame {
  readonly across: (x: number, y: number) => readonly [number, number];
  /** The third axis is z itself, or else a depth below the ground or below a datum. */
  readonly level: (z: number, ground: number) => number;
  readonly followsGround: boolean;
}

export function volumeFrame(
  model: Model,
  { data, coordinates, datum, vertical = data.vertical }: ReadVolume,
): VolumeFrame {
  const projection = coordinates === 'degrees' ? projectionOf(model) : undefined;
  const [first] = data.axes;
  return {
    across: withLastPlace(
      projection
        ? tabulated(degreesNear(projection, model.domain, (first[0] + first[first.length - 1]) / 2), model.domain)
        : (x, y) => [x, y],
    ),
    level: vertical === 'depth' ? (z, ground) => (datum ?? Math.max(ground, z)) - z : (z) => z,
    followsGround: vertical === 'depth' && datum === undefined,
  };
}

/** The cell of an axis that holds a value, or the nearest one. */
export function cellAlong(axis: Float64Array, value: number): number {
  let low = 0;
  for (let high = axis.length - 1; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (axis[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

/** How far across a cell a value lies. Edges extend outwards. */
export function fractionAlong(axis: Float64Array, cell: number, value: number, extrapolates: boolean = false): number {
  if (axis.length === 1) return 0;
  const fraction = (value - axis[cell]) / (axis[cell + 1] - axis[cell]);
  return extrapolates && fraction > -1 ? Math.min(fraction, 1) : Math.min(Math.max(fraction, 0), 1);
}

function clipped(value: number, range: readonly number[] | undefined): number {
  return range ? Math.min(Math.max(value, range[0]), range[1]) : value;
}

/** The speeds that stand for 21 constants. SPECFEM3D takes those along x. */
export function standInSpeeds(
  stiffness: ArrayLike<number>,
  rho: number,
  isSpecfem: boolean,
): { vp: number; vs: number } {
  return isSpecfem
    ? { vp: Math.sqrt(stiffness[0] / rho), vs: Math.sqrt(stiffness[20] / rho) }
    : meanSpeeds(stiffness, rho);
}

/** Fills a sample by trilinear interpolation, at a point given along the volume's own axes. */
export function volumeSampler(data: VolumeData): (sample: Sample, u: number, v: number, w: number) => void {
  const { axes, limits, stiffness } = data;
  const [us, vs, ws] = axes;
  const [du, dv, dw] = [1, us.length, us.length * vs.length].map((stride, axis) =>
    axes[axis].length > 1 ? stride : 0,
  );
  const fractions = new Float64Array(3);
  let node = 0;
  function blend(values: Float32Array, width: number = 1, offset: number = 0): number {
    const { 0: alongU, 1: alongV, 2: alongW } = fractions;
    let near = 0;
    let face = 0;
    for (let side = 0, at = width * node + offset; side < 2; side++, at += width * dw) {
      const beside = at + width * dv;
      const first = values[at] + alongU * (values[at + width * du] - values[at]);
      const second = values[beside] + alongU * (values[beside + width * du] - values[beside]);
      near = face;
      face = first + alongV * (second - first);
    }
    return near + alongW * (face - near);
  }
  // A column of nodes keeps to one cell on the map.
  const cellOnMap = withLastPlace((u, v) => {
    const i = cellAlong(us, u);
    const j = cellAlong(vs, v);
    // SPECFEM3D rounds its index towards zero, and so extrapolates through the cell before the first x or y.
    fractions[0] = fractionAlong(us, i, u, !!limits);
    fractions[1] = fractionAlong(vs, j, v, !!limits);
    return i * du + j * dv;
  });
  return (sample, u, v, w) => {
    const k = cellAlong(ws, w);
    node = cellOnMap(u, v) + k * dw;
    fractions[2] = fractionAlong(ws, k, w);
    sample.rho = clipped(blend(data.rho), limits?.rho);
    if (data.qs) sample.qs = blend(data.qs);
    if (data.qp) sample.qp = blend(data.qp);
    if (stiffness) {
      const constants: number[] = [];
      for (let entry = 0; entry < 21; entry++) constants.push(blend(stiffness, 21, entry));
      Object.assign(sample, standInSpeeds(constants, sample.rho, !!limits)).stiffness = constants;
    } else {
      sample.vp = clipped(blend(data.vp), limits?.vp);
      sample.vs = clipped(blend(data.vs), limits?.vs);
    }
  };
}
