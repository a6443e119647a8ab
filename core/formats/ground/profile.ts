import type { Layer } from '../../model/schema.ts';
import { between } from '../../model/surface.ts';

export type Rock = Pick<Layer, 'vp' | 'vs' | 'rho' | 'qp' | 'qs'>;

/** It reaches down to the next one's top, and its values are straight from `upper` to `lower`. */
export interface ProfileLayer {
  readonly line: number;
  readonly name?: string;
  readonly top: number;
  readonly upper: Rock;
  readonly lower: Rock;
}

/** A 1-D model in SI units. The last layer has no base. */
export interface Profile {
  readonly format: string;
  readonly layers: readonly ProfileLayer[];
  readonly notes: readonly string[];
}

/** An interface this near the floor, as a share of the depth, would leave a sliver that shortens the time step. */
const SLIVER = 0.02;

const tidy = (value: number): number => Number(value.toPrecision(9));

/** Values and gradients from `depth` down. */
function materialFrom({ top, upper, lower }: ProfileLayer, base: number, depth: number): Layer {
  const material: Layer = { ...upper };
  for (const key of ['vp', 'vs', 'rho', 'qp', 'qs'] as const) {
    const [above, below] = [upper[key], lower[key]];
    if (above === undefined || below === undefined || above === below) continue;
    material[key] = tidy(between(above, below, Math.max(depth - top, 0) / (base - top)));
    material.gradient = { ...material.gradient, [key]: tidy((below - above) / (base - top)) };
  }
  return material;
}

/** Whether a layer only carries on the straight lines of the one above. */
function continues(above: Layer, below: Layer, thickness: number): boolean {
  return (['vp', 'vs', 'rho', 'qp', 'qs'] as const).every((key) => {
    const [slope, next] = [above.gradient?.[key] ?? 0, below.gradient?.[key] ?? 0];
    const reached = (above[key] ?? 0) + slope * thickness;
    return Math.abs(reached - (below[key] ?? 0)) <= 1e-6 * reached && Math.abs(slope - next) <= 1e-6 * Math.abs(slope);
  });
}

/** A model's layers for the depths of a profile from `from` to `to`. With a datum their bases are level. */
export function layersBetween(
  { layers }: Profile,
  from: number,
  to: number,
  datum: number | undefined,
): { layer: Layer; line: number }[] {
  const kept: { top: number; material: Layer; line: number; name?: string }[] = [];
  for (const [index, layer] of layers.entries()) {
    const [base, above] = [layers.at(index + 1)?.top ?? Infinity, kept.at(-1)];
    if (base <= from) continue;
    if (above && layer.top >= to - SLIVER * (to - from)) break;
    const top = above ? layer.top : from;
    const material = materialFrom(layer, base, top);
    if (!above || layer.name || !continues(above.material, material, top - above.top))
      kept.push({ ...layer, top, material });
  }
  return kept.map(({ top, material, line, name }, index) => {
    const base = kept.at(index + 1)?.top;
    const extent =
      base === undefined ? {} : datum === undefined ? { thickness: tidy(base - top) } : { bottom: datum - base };
    return { line, layer: { ...(name && { name }), ...extent, ...material } };
  });
}
