import { absorbs, boundariesOf } from '../model/boundaries.ts';
import { interfaceHeights, layerAt, positionOf } from '../model/ground.ts';
import type { Material } from '../model/material.ts';
import type { Model, Source } from '../model/schema.ts';
import { sourceOutline } from '../model/source-places.ts';
import { hasPlaneWave } from '../model/sources.ts';
import { surveyLayers, type LayerThickness } from '../model/survey.ts';
import { distance, type Vec3 } from '../model/vector.ts';
import { rayleighSpeed } from './resolution-errors.ts';
import { terrainSlope } from './resolution-relief.ts';

export interface LayerWaves extends LayerThickness {
  /** The slowest of the layer's own material and of the regions within it, and the fastest. */
  readonly material: Material;
  readonly fastest: Material;
  /** The speed of the slowest wave, as a share of vs. */
  readonly rayleighShare: number;
}

/** A moment source, with its place as a share of the domain's width and length and of its layer's thickness. */
export interface MomentPlace {
  readonly layer: number;
  readonly shares: Vec3;
  /** The z of every interface over and under it. */
  readonly heights: readonly number[];
  /** Whether it stands for many, which may lie anywhere in their elements. */
  readonly forMany?: boolean;
}

/** What the choice of a mesh needs to know of a model. None of it depends on the frequency. */
export interface Waves {
  readonly layers: readonly LayerWaves[];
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

function longestPath(model: Model, sources: readonly Vec3[], stations: readonly Vec3[]): number {
  const { sides, bottom } = boundariesOf(model);
  if (!absorbs(sides) || !absorbs(bottom) || hasPlaneWave(model)) return Infinity;
  const { x, y, depth } = model.domain;
  const ends = stations.length > 0 ? stations : cornersOf([x, y, [-depth, 0]]);
  return Math.max(...outline(sources).map((from) => ends.reduce((most, to) => Math.max(most, distance(from, to)), 0)));
}

function layerWaves(model: Model): LayerWaves[] {
  let top = model.layers.reduce((sum, { elements = 0 }) => sum + elements, 0);
  return surveyLayers(model).map((extent, index) => {
    const layer = model.layers[index];
    const base = top - (layer.elements ?? 0);
    const materials: Material[] = [layer, ...(model.mesh?.regions ?? []).filter(({ z }) => z[0] <= top && z[1] > base)];
    top = base;
    const material = materials.reduce((slowest, other) => (other.vs < slowest.vs ? other : slowest));
    const fastest = materials.reduce((found, other) => (other.vp > found.vp ? other : found));
    return { ...extent, material, fastest, rayleighShare: rayleighSpeed(material) / material.vs };
  });
}

function boundingPoints(model: Model, sources: readonly Source[]): Vec3[] {
  return sources.flatMap((source) => sourceOutline(model, source)).map((at) => positionOf(model, at));
}

function momentPlaces(model: Model): MomentPlace[] {
  const { x, y } = model.domain;
  const places = boundingPoints(
    model,
    model.sources.filter(({ force }) => !force),
  ).map((point): MomentPlace => {
    const { layer, top, base } = layerAt(model, point);
    const shares: Vec3 = [
      (point[0] - x[0]) / (x[1] - x[0]),
      (point[1] - y[0]) / (y[1] - y[0]),
      Math.min(Math.max((point[2] - base) / (top - base), 0), 1),
    ];
    return { layer, shares, heights: interfaceHeights(model, point[0], point[1]) };
  });
  const spread = model.sources.some(({ fault, subfaults }) => fault ?? subfaults);
  if (!spread && places.length <= MOST_PLACED_SOURCES) return places;
  // The highest and the lowest in each layer stand for the rest.
  const rising = places.toSorted((a, b) => a.layer - b.layer || a.shares[2] - b.shares[2]);
  return rising
    .filter(({ layer }, index) => rising[index - 1]?.layer !== layer || rising[index + 1]?.layer !== layer)
    .map((place) => ({ ...place, forMany: true }));
}

export function describeWaves(model: Model, stations: readonly Vec3[]): Waves {
  const layers = layerWaves(model);
  const sources = boundingPoints(model, model.sources);
  const stretch = Math.hypot(1, terrainSlope(model));
  const { x, y } = model.domain;
  return {
    layers,
    moments: momentPlaces(model),
    lengths: [(x[1] - x[0]) * stretch, (y[1] - y[0]) * stretch],
    path: longestPath(model, sources, stations),
    duration: model.duration,
  };
}

/**
 * The slowest that a wave can run along each layer. A layer thinner than a quarter of a wavelength guides no wave of
 * its own, so the speed is the mean over the depth that an S wave crosses in a quarter of a period.
 */
export function guidedSpeeds({ layers }: Waves, frequency: number): number[] {
  const quarter = 1 / (4 * frequency);
  return layers.map(({ rayleighShare }, first) => {
    let [time, depth] = [0, 0];
    for (let index = first; index < layers.length && time < quarter; index++) {
      const { thickest, material } = layers[index];
      const spent = Math.min(quarter - time, thickest / material.vs);
      time += spent;
      depth += spent * material.vs;
    }
    return (rayleighShare * depth) / time;
  });
}
