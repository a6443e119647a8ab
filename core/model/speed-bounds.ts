import { extremeSpeeds, thomsenStiffness } from './anisotropy.ts';
import { overlapOf, shapeOf } from './bodies.ts';
import { FARTHEST_DEVIATION, keptVariance } from './heterogeneity.ts';
import { isFluid } from './material.ts';
import { floorOf, raiseToFloor, sampleAtDepth, shortestScale } from './material-sampler.ts';
import type { Model } from './schema.ts';
import type { MaterialSpec } from './schema/material.ts';
import { type Extent, layerExtent, type Range, type Slab, wholeExtent } from './survey.ts';
import { volumeOf } from './volume.ts';
import { levelsOf, surveyVolume, valuesOver } from './volume-survey.ts';

/** The speeds of the slowest wave (S, or sound in a fluid) and the fastest, in any direction, in m/s. */
export interface SpeedBounds {
  readonly slowest: number;
  readonly fastest: number;
}

/** The depths that a material's gradient goes by, within a stretch of ground. */
export function gradientDepths({ gradient }: MaterialSpec, extent: Extent): Range {
  return gradient?.from === 'ground' ? extent.depth : extent.belowTop;
}

const stretches = new WeakMap<MaterialSpec, SpeedBounds>();

/** What anisotropy makes of the speeds, as factors of vs and vp. They hardly change along a gradient. */
function anisotropyFactors(spec: MaterialSpec): SpeedBounds {
  const { thomsen, vp, vs } = spec;
  if (!thomsen && !spec.stiffness) return { slowest: 1, fastest: 1 };
  const known = stretches.get(spec);
  if (known) return known;
  const { slowest, fastest } = extremeSpeeds({
    ...spec,
    stiffness: spec.stiffness ?? (thomsen && thomsenStiffness(thomsen)(spec)),
  });
  const factors = { slowest: slowest / vs, fastest: fastest / vp };
  stretches.set(spec, factors);
  return factors;
}

function smoothBounds(model: Model, spec: MaterialSpec, extent: Extent): SpeedBounds {
  const volume = volumeOf(model, spec);
  if (volume) {
    const survey = surveyVolume(model, volume);
    const over = (values: Float64Array): number[] => valuesOver(volume.data.axes[2], values, levelsOf(volume, extent));
    return {
      slowest: Math.min(...over(isFluid(spec) ? survey.slowestP : survey.slowest)),
      fastest: Math.max(...over(survey.fastest)),
    };
  }
  const ends = gradientDepths(spec, extent).map((depth) => sampleAtDepth(spec, depth));
  return { slowest: Math.min(...ends.map(({ vp, vs }) => vs || vp)), fastest: Math.max(...ends.map(({ vp }) => vp)) };
}

/** The bounds of one material, without the bodies in it; by default as if it filled the domain. */
export function materialBounds(model: Model, spec: MaterialSpec, extent: Extent = wholeExtent(model)): SpeedBounds {
  const { heterogeneity } = spec;
  const smooth = smoothBounds(model, spec, extent);
  const isRough = heterogeneity && keptVariance(heterogeneity, shortestScale(model, spec)) > 0;
  const swing = isRough ? FARTHEST_DEVIATION * heterogeneity.sigma : 0;
  const speeds = { vs: smooth.slowest * (1 - swing), vp: smooth.fastest * (1 + swing) };
  raiseToFloor(speeds, floorOf(model, spec));
  const factors = anisotropyFactors(spec);
  return { slowest: speeds.vs * factors.slowest, fastest: speeds.vp * factors.fastest };
}

/**
 * Bounds on a layer's speeds at the reference frequency, with its gradient, gridded model, heterogeneity, anisotropy
 * and the bodies that may reach it. If the slab misses the layer everywhere, they are Infinity and 0.
 */
export function speedBounds(model: Model): (layer: number, slab?: Slab) => SpeedBounds {
  const bodies = (model.bodies ?? []).map((body) => ({ body, shape: shapeOf(model, body) }));
  return (layer, slab) => {
    const [spec, extent] = [model.layers[layer], layerExtent(model, layer, slab)];
    if (!extent) return { slowest: Infinity, fastest: 0 };
    const all = [materialBounds(model, spec, extent)];
    for (const { body, shape } of isFluid(spec) ? [] : bodies) {
      const overlap = overlapOf(shape, model, extent);
      if (overlap) all.push(materialBounds(model, body, overlap));
    }
    return {
      slowest: Math.min(...all.map(({ slowest }) => slowest)),
      fastest: Math.max(...all.map(({ fastest }) => fastest)),
    };
  };
}
