import { thomsenStiffness, turnedToNorth } from './anisotropy.ts';
import { northAt } from './geography.ts';
import { randomField } from './heterogeneity.ts';
import { lossRule, type Sample } from './losses.ts';
import type { Material } from './material.ts';
import { withRecent } from './recent.ts';
import type { Model } from './schema.ts';
import type { MaterialSpec } from './schema/material.ts';
import { volumeFrame, volumeOf, volumeSampler } from './volume.ts';

/** Enough for a column of nodes of the highest degree, which all the columns of a level sheet of elements repeat. */
const RECENT_DEPTHS = 8;

/** A material's own values, with its gradient at a depth. */
export function sampleAtDepth(
  { vp, vs, rho, qp, qs, qMu, qKappa, stiffness, gradient }: MaterialSpec,
  depth: number,
): Sample {
  const sample = { vp, vs, rho, qp: qp ?? Infinity, qs: qs ?? qMu ?? Infinity, qKappa: qKappa ?? Infinity, stiffness };
  if (!gradient) return sample;
  const run = gradient.exponent === undefined ? depth : depth ** gradient.exponent;
  sample.vp += run * (gradient.vp ?? 0);
  sample.vs += run * (gradient.vs ?? 0);
  sample.rho += run * (gradient.rho ?? 0);
  sample.qp += run * (gradient.qp ?? 0);
  sample.qs += run * (gradient.qs ?? 0);
  return sample;
}

/** Raises vs to a floor, and vp only as far as keeps vp/vs at its own value or at 2. Wet soil keeps its vp. */
export function raiseToFloor(sample: { vp: number; vs: number }, floor: number): void {
  if (sample.vs >= floor) return;
  sample.vp = Math.max(sample.vp, floor * Math.min(sample.vp / sample.vs, 2));
  sample.vs = floor;
}

/** The floor on vs that holds for a material. Fluids have none, and neither have 21 constants. */
export function floorOf(model: Model, spec: MaterialSpec): number {
  return spec.vs === 0 || spec.stiffness || volumeOf(model, spec)?.data.stiffness ? 0 : (model.minimumVs ?? 0);
}

/** The shortest wavelength of a material's heterogeneity: by default the one that turns its shortest wave back. */
export function shortestScale(model: Model, spec: MaterialSpec): number {
  return spec.heterogeneity?.shortest ?? Math.max(spec.vs || spec.vp, floorOf(model, spec)) / (2 * model.frequency);
}

/** One material of a model, as the solver is to have it. */
export interface MaterialSampler {
  readonly typical: Material;
  readonly varies: boolean;
  /** `ground` is the z of the ground above the point, and `depth` the one that the gradient goes by. */
  readonly at: (x: number, y: number, z: number, ground: number, depth: number) => Material;
}

/** Applies, in turn, the gradient or gridded model, heterogeneity, the floor on vs, anisotropy and losses. */
export function materialSampler(model: Model, spec: MaterialSpec): MaterialSampler {
  const { heterogeneity, gradient, thomsen } = spec;
  const { x: xs, y: ys } = model.domain;
  const volume = volumeOf(model, spec);
  const north = northAt(model, (xs[0] + xs[1]) / 2, (ys[0] + ys[1]) / 2);
  const turn = turnedToNorth(north);
  const stiffnessOf = thomsen && thomsenStiffness(thomsen, north);
  const [floor, withLosses] = [floorOf(model, spec), lossRule(model)];
  const finish = (sample: Sample): Material => {
    raiseToFloor(sample, floor);
    sample.stiffness = stiffnessOf ? stiffnessOf(sample) : sample.stiffness && turn(sample.stiffness);
    return withLosses(sample);
  };

  const grid = volume && { ...volumeFrame(model, volume), fill: volumeSampler(volume.data) };
  const middle = sampleAtDepth(spec, 0);
  // The solver learns from the typical material whether it will meet Q or 21 constants.
  if (volume) {
    const [u, v, w] = volume.data.axes.map((axis) => axis[axis.length >> 1]);
    grid?.fill(middle, u, v, w);
    if (!middle.stiffness) Object.assign(middle, { vp: spec.vp, vs: spec.vs, rho: spec.rho });
  }
  const typical = finish(middle);
  const noise = heterogeneity?.sigma ? randomField(heterogeneity, shortestScale(model, spec)) : undefined;
  if (!grid && !noise) {
    if (!gradient) return { typical, varies: false, at: () => typical };
    const atDepth = withRecent(RECENT_DEPTHS, (depth) => finish(sampleAtDepth(spec, depth)));
    return { typical, varies: true, at: (_x, _y, _z, _ground, depth) => atDepth(depth) };
  }

  const { sigma = 0, density = 0 } = heterogeneity ?? {};
  const at: MaterialSampler['at'] = (x, y, z, ground, depth) => {
    const sample = sampleAtDepth(spec, depth);
    if (grid) {
      const { 0: u, 1: v } = grid.across(x, y);
      grid.fill(sample, u, v, grid.level(z, ground));
    }
    if (noise) {
      const change = sigma * noise(x, y, z);
      sample.vp *= 1 + change;
      sample.vs *= 1 + change;
      sample.rho *= 1 + density * change;
      sample.stiffness &&= sample.stiffness.map((constant) => constant * (1 + change) ** 2 * (1 + density * change));
    }
    return finish(sample);
  };
  return { typical, varies: true, at };
}
