import { phaseSpeeds } from './anisotropy.ts';
import type { Model } from './schema.ts';
import { between, evenlySpaced } from './surface.ts';
import type { Extent, Range } from './survey.ts';
import type { Vec3 } from './vector.ts';
import { cellAlong, fractionAlong, type ReadVolume, type VolumeData, volumeFrame } from './volume.ts';

/** What the nodes of a gridded model come to, among those that bear on the domain. */
export interface VolumeSurvey {
  /** The domain, along the volume's first two axes. */
  readonly footprint: readonly [Range, Range];
  /** Calls back with the number of each of those nodes, and its level. */
  readonly visit: (callback: (node: number, level: number) => void) => void;
  /** The extreme speeds at each level. The slowest is 0 in a fluid. */
  readonly slowest: Float64Array;
  readonly slowestP: Float64Array;
  readonly fastest: Float64Array;
}

const HALF = Math.SQRT1_2;
/** A grid has too many nodes to try each in every direction. */
const DIRECTIONS: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  ...[HALF, -HALF].flatMap((other): Vec3[] => [
    [HALF, other, 0],
    [HALF, 0, other],
    [0, HALF, other],
  ]),
];

/** A node's speeds and density as they are used. */
export function nodeValues(
  { vp, vs, rho, limits, stiffness }: VolumeData,
  node: number,
): Record<'vp' | 'vs' | 'rho', number> {
  const held = (value: number, range?: Range): number =>
    range ? Math.min(Math.max(value, range[0]), range[1]) : value;
  const speeds = stiffness ? undefined : limits;
  return { vp: held(vp[node], speeds?.vp), vs: held(vs[node], speeds?.vs), rho: held(rho[node], limits?.rho) };
}

function surveyAfresh(model: Model, volume: ReadVolume): VolumeSurvey {
  const { data } = volume;
  const [us, vs, ws] = data.axes;
  const { across } = volumeFrame(model, volume);
  const points = evenlySpaced(model.domain.x, 9).flatMap((x) =>
    evenlySpaced(model.domain.y, 9).map((y) => across(x, y)),
  );
  const [u, v] = [0, 1].map((axis): Range => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const [columns, rows] = [u, v].map(([low, high], index) => {
    const axis = data.axes[index];
    const [first, last] = [cellAlong(axis, low), cellAlong(axis, high)];
    return [first + Math.floor(fractionAlong(axis, first, low)), last + Math.ceil(fractionAlong(axis, last, high))];
  });
  const visit: VolumeSurvey['visit'] = (callback) => {
    for (let level = 0; level < ws.length; level++) {
      for (let j = rows[0]; j <= rows[1]; j++) {
        for (let i = columns[0]; i <= columns[1]; i++) callback(i + us.length * (j + vs.length * level), level);
      }
    }
  };
  const [slowest, slowestP, fastest] = [Infinity, Infinity, 0].map((start) => new Float64Array(ws.length).fill(start));
  visit((node, level) => {
    const values = nodeValues(data, node);
    const stiffness = data.stiffness?.subarray(21 * node, 21 * node + 21);
    const speeds = stiffness && DIRECTIONS.flatMap((direction) => phaseSpeeds(stiffness, values.rho, direction));
    slowest[level] = Math.min(slowest[level], speeds ? Math.min(...speeds) : values.vs);
    slowestP[level] = Math.min(slowestP[level], values.vp);
    fastest[level] = Math.max(fastest[level], speeds ? Math.max(...speeds) : values.vp);
  });
  return { footprint: [u, v], visit, slowest, slowestP, fastest };
}

const surveys = new WeakMap<VolumeData, { key: string; survey: VolumeSurvey }>();

/** The same object is returned for as long as the file and the domain's outline stay the same. */
export function surveyVolume(model: Model, volume: ReadVolume): VolumeSurvey {
  const key = JSON.stringify([{ ...model.domain, depth: 0 }, volume.coordinates]);
  const known = surveys.get(volume.data);
  const survey = known?.key === key ? known.survey : surveyAfresh(model, volume);
  surveys.set(volume.data, { key, survey });
  return survey;
}

/** A stretch of ground along a volume's third axis. */
export function levelsOf({ data, datum, vertical = data.vertical }: ReadVolume, { z, depth }: Extent): Range {
  if (vertical !== 'depth') return z;
  return datum === undefined ? depth : [datum - z[1], datum - z[0]];
}

/** The values at the ends of a range of levels and at each node between, among which are its extremes. */
export function valuesOver(axis: Float64Array, values: Float64Array, [low, high]: Range): number[] {
  const ends = [low, high].map((level) => {
    const cell = cellAlong(axis, level);
    return between(values[cell], values[Math.min(cell + 1, axis.length - 1)], fractionAlong(axis, cell, level));
  });
  return [...ends, ...values.filter((_, level) => axis[level] > low && axis[level] < high)];
}
