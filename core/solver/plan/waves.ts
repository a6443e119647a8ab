import { absorbs, boundariesOf } from '../../model/boundaries.ts';
import { positionOf } from '../../model/ground.ts';
import type { Model, Source } from '../../model/schema.ts';
import { sourceOutline } from '../../model/source-places.ts';
import { hasPlaneWave } from '../../model/sources.ts';
import { distance, type Vec3 } from '../../model/vector.ts';
import { terrainSlope } from './relief.ts';
import { type Zone, zoneHeights, zonesOf } from './zones.ts';

/** A moment source, with its place as a share of the domain's width and length and of its zone's thickness. */
export interface MomentPlace {
  readonly position: Vec3;
  readonly zone: number;
  readonly shares: Vec3;
  /** The z of every zone's top over and under it, and of the floor. */
  readonly heights: readonly number[];
  /** Whether it stands for many, which may lie anywhere in their elements. */
  readonly forMany?: boolean;
}

/** What the choice of a mesh needs to know of a model. */
export interface Waves {
  readonly zones: readonly Zone[];
  readonly moments: readonly MomentPlace[];
  /** The domain's width and length, measured along the terrain. */
  readonly lengths: readonly [number, number];
  /** The longest path from a source to a station, m; without end where waves echo between free sides. */
  readonly path: number;
  readonly duration: number;
}

const MOST_PLACED_SOURCES = 16;

/** The corners of a box, given by its range along each axis. */
function cornersOf([xs, ys, zs]: readonly (readonly number[])[]): Vec3[] {
  return xs.flatMap((x) => ys.flatMap((y) => zs.map((z): Vec3 => [x, y, z])));
}

/** The points themselves if they are few, or else the corners of the box around them. */
function outline(points: readonly Vec3[]): readonly Vec3[] {
  if (points.length <= MOST_PLACED_SOURCES) return points;
  const extreme = (axis: number, pick: (a: number, b: number) => number): number =>
    points.reduce((value, point) => pick(value, point[axis]), points[0][axis]);
  return cornersOf([0, 1, 2].map((axis) => [extreme(axis, Math.min), extreme(axis, Math.max)]));
}

export function longestPath(model: Model, stations: readonly Vec3[]): number {
  const sources = boundingPoints(model, model.sources);
  const { sides, bottom } = boundariesOf(model);
  if (!absorbs(sides) || !absorbs(bottom) || hasPlaneWave(model)) return Infinity;
  const { x, y, depth } = model.domain;
  const ends = stations.length > 0 ? stations : cornersOf([x, y, [-depth, 0]]);
  const paths = outline(sources).map((from) => ends.reduce((most, to) => Math.max(most, distance(from, to)), 0));
  return Math.max(model.mesh?.serves?.path ?? 0, ...paths);
}

function boundingPoints(model: Model, sources: readonly Source[]): Vec3[] {
  return sources.flatMap((source) => sourceOutline(model, source)).map((at) => positionOf(model, at));
}

/** Those that the mesh is to serve, and the model's own. */
function momentPoints(model: Model): Vec3[] {
  const served = (model.mesh?.serves?.moments ?? []).map((at) => positionOf(model, at));
  const known = new Set(served.map(String));
  const moments = model.sources.filter(({ force, pressure }) => !force && pressure === undefined);
  return [...served, ...boundingPoints(model, moments).filter((point) => !known.has(String(point)))];
}

function momentPlaces(model: Model, zones: readonly Zone[]): MomentPlace[] {
  const { x, y } = model.domain;
  const places = momentPoints(model).map((position): MomentPlace => {
    const [east, north, z] = position;
    const heights = zoneHeights(model, zones, east, north);
    const zone = zones.findIndex(
      ({ material }, at) =>
        at === zones.length - 1 || (z >= heights[at + 1] && heights[at] > heights[at + 1] && material.vs > 0),
    );
    const up = Math.min(Math.max((z - heights[zone + 1]) / (heights[zone] - heights[zone + 1]), 0), 1);
    return { position, zone, shares: [(east - x[0]) / (x[1] - x[0]), (north - y[0]) / (y[1] - y[0]), up], heights };
  });
  const spread = model.mesh?.serves?.anywhere || model.sources.some(({ fault, subfaults }) => fault ?? subfaults);
  if (!spread && places.length <= MOST_PLACED_SOURCES) return places;
  // The highest and the lowest in each zone stand for the rest.
  const rising = places.toSorted(
    (a, b) => a.zone - b.zone || a.shares[2] - b.shares[2] || a.shares[0] - b.shares[0] || a.shares[1] - b.shares[1],
  );
  return rising
    .filter(({ zone }, index) => rising[index - 1]?.zone !== zone || rising[index + 1]?.zone !== zone)
    .map((place) => ({ ...place, forMany: true }));
}

export function describeWaves(model: Model, stations: readonly Vec3[]): Waves {
  const zones = zonesOf(model);
  const stretch = Math.hypot(1, terrainSlope(model));
  const { x, y } = model.domain;
  return {
    zones,
    moments: momentPlaces(model, zones),
    lengths: [(x[1] - x[0]) * stretch, (y[1] - y[0]) * stretch],
    path: longestPath(model, stations),
    duration: model.duration,
  };
}

/**
 * The slowest that a wave can run along each zone. One that is thinner than a quarter of a wavelength guides no wave of
 * its own, so the speed is the mean over the depth that a wave crosses in a quarter of a period.
 */
export function guidedSpeeds({ zones }: Waves, frequency: number): number[] {
  const quarter = 1 / (4 * frequency);
  return zones.map(({ guidedShare }, first) => {
    let [time, depth] = [0, 0];
    for (let index = first; index < zones.length && time < quarter; index++) {
      const { thickest, speed } = zones[index];
      const spent = Math.min(quarter - time, thickest / speed);
      time += spent;
      depth += spent * speed;
    }
    return (guidedShare * depth) / time;
  });
}
