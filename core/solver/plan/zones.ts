import { least, max, min, range } from 'd3-array';
import { SEA } from '../../mesh/outline.ts';
import { interfaceHeights } from '../../model/ground.ts';
import { isFluid, type Material } from '../../model/material.ts';
import type { Model } from '../../model/schema.ts';
import type { MaterialSpec } from '../../model/schema/material.ts';
import { materialBounds, speedBounds, type SpeedBounds } from '../../model/speed-bounds.ts';
import { between } from '../../model/surface.ts';
import { surveyColumns, surveyLayers } from '../../model/survey.ts';
import { rayleighSpeed } from './errors.ts';

/** The sea, a layer, or a part of a layer whose speeds change with depth: ground that takes one size of element. */
export interface Zone {
  readonly layer: number;
  /** Shares of the layer's thickness, from 0 at its top. */
  readonly top: number;
  readonly base: number;
  readonly thinnest: number;
  readonly thickest: number;
  /** The speed of its slowest body wave, and the materials that have that and the fastest. */
  readonly speed: number;
  readonly material: Material;
  readonly fastest: Material;
  /** The speed of the slowest wave along it, as a share of `speed`. */
  readonly guidedShare: number;
}

/** A layer's speeds are examined in so many slices, which are thinnest at its top. */
const SLICES = 32;
/** A new zone begins where the speed has changed by this factor, once the last has room for two sheets. */
const ZONE_CONTRAST = 1.25;
const THINNEST_ZONE_WAVELENGTHS = 0.9;
/** Water slows the wave along a soft sea floor to about this share of Rayleigh's. */
const SCHOLTE_SHARE = 0.93;

interface Stretch extends SpeedBounds {
  readonly top: number;
  readonly base: number;
}

function joined(upper: Stretch, lower: Stretch): Stretch {
  const [slowest, fastest] = [Math.min(upper.slowest, lower.slowest), Math.max(upper.fastest, lower.fastest)];
  return { top: upper.top, base: lower.base, slowest, fastest };
}

function splitLayer(boundsOf: (top: number, base: number) => SpeedBounds, wavelengthsAtUnitSpeed: number): Stretch[] {
  const slices = range(SLICES).map((slice): Stretch => {
    const [top, base] = [slice, slice + 1].map((edge) => (edge / SLICES) ** 1.5);
    return { top, base, ...boundsOf(top, base) };
  });
  const isThick = ({ top, base, slowest }: Stretch): boolean =>
    ((base - top) * wavelengthsAtUnitSpeed) / slowest >= THINNEST_ZONE_WAVELENGTHS;
  const stretches = [slices[0]];
  for (const slice of slices.slice(1)) {
    const last = stretches[stretches.length - 1];
    const differs = Math.abs(Math.log(slice.slowest / last.slowest)) > Math.log(ZONE_CONTRAST);
    if (differs && isThick(last) && isThick({ ...slice, base: 1 })) stretches.push(slice);
    else stretches[stretches.length - 1] = joined(last, slice);
  }
  return stretches;
}

/** The material, of those that a layer may hold, whose speed is nearest; scaled to have that speed. */
function materialWith(specs: readonly MaterialSpec[], speed: number, of: (spec: Material) => number): Material {
  const spec = least(specs, (other) => Math.abs(of(other) - speed)) ?? specs[0];
  const scale = speed / of(spec);
  return { vp: scale * spec.vp, vs: scale * spec.vs, rho: spec.rho };
}

function seaZones(model: Model): Zone[] {
  const { sea } = model;
  const depths = sea ? surveyColumns(model).map(({ heights }) => sea.level - heights[0]) : [];
  const [thinnest, thickest] = [Math.max(min(depths) ?? 0, 0), max(depths) ?? 0];
  if (!sea || thickest <= 0) return [];
  const material = { vp: sea.vp, vs: 0, rho: sea.rho };
  return [
    { layer: SEA, top: 0, base: 1, thinnest, thickest, speed: sea.vp, material, fastest: material, guidedShare: 1 },
  ];
}

/** From the top down. */
export function zonesOf(model: Model): Zone[] {
  const { layers, bodies = [], mesh } = model;
  const bounds = speedBounds(model);
  const zones = seaZones(model);
  let topSheet = layers.reduce((sum, { elements = 0 }) => sum + elements, 0);
  surveyLayers(model).forEach(({ thinnest, thickest }, layer) => {
    const spec = layers[layer];
    const baseSheet = topSheet - (spec.elements ?? 0);
    const regions = (mesh?.regions ?? []).filter(({ z }) => z[0] <= topSheet && z[1] > baseSheet);
    topSheet = baseSheet;
    const whole = [bounds(layer), ...regions.map((region) => materialBounds(model, region))]
      .map((found): Stretch => ({ top: 0, base: 1, ...found }))
      .reduce(joined);
    const varies = spec.gradient ?? spec.volume ?? bodies.length > 0;
    const within = (top: number, base: number): SpeedBounds =>
      bounds(layer, (high, low) => [between(high, low, top), between(high, low, base)]);
    const stretches = varies && !spec.elements ? splitLayer(within, thickest * model.frequency) : [whole];
    const specs = [spec, ...regions, ...(isFluid(spec) ? [] : bodies)];
    for (const { top, base, slowest, fastest } of stretches) {
      const material = materialWith(specs, slowest, ({ vp, vs }) => vs || vp);
      const over = zones.at(-1)?.material;
      const underWater = over && isFluid(over) ? SCHOLTE_SHARE : 1;
      zones.push({
        layer,
        top,
        base,
        thinnest: thinnest * (base - top),
        thickest: thickest * (base - top),
        speed: slowest,
        material,
        fastest: materialWith(specs, fastest, ({ vp }) => vp),
        guidedShare: isFluid(material) ? 1 : (underWater * rayleighSpeed(material)) / material.vs,
      });
    }
  });
  return zones;
}

/** The z of each zone's top over a place, and then of the floor. */
export function zoneHeights(model: Model, zones: readonly Zone[], x: number, y: number): number[] {
  const heights = interfaceHeights(model, x, y);
  const tops = zones.map(({ layer, top }) =>
    layer === SEA ? Math.max(model.sea?.level ?? 0, heights[0]) : between(heights[layer], heights[layer + 1], top),
  );
  return [...tops, -model.domain.depth];
}
