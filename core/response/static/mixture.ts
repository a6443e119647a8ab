import { bisectRight, cumsum, sum } from 'd3-array';
import type { Basis } from '../../mesh/basis.ts';
import { meanSpeeds, uprightStiffness } from '../../model/anisotropy.ts';
import { lameConstants, type Material, type MaterialField } from '../../model/material.ts';
import { between } from '../../model/surface.ts';
import type { SolidGround } from './ground.ts';

/** Backus's average: the one solid that strains as a stack of thin level layers does. The shares add up to 1. */
export function stacked(layers: readonly (readonly [Material, share: number])[]): Material {
  if (layers.length === 1) return layers[0][0];
  const mean = (of: (lambda: number, mu: number) => number): number =>
    sum(layers, ([material, share]) => {
      const { lambda, mu } = lameConstants(material);
      return share * of(lambda, mu);
    });
  const c33 = 1 / mean((lambda, mu) => 1 / (lambda + 2 * mu));
  const ratio = mean((lambda, mu) => lambda / (lambda + 2 * mu));
  const c11 = mean((lambda, mu) => (4 * mu * (lambda + mu)) / (lambda + 2 * mu)) + c33 * ratio ** 2;
  const stiffness = uprightStiffness([c11, c33, c33 * ratio, 1 / mean((_, mu) => 1 / mu), mean((_, mu) => mu)]);
  const rho = sum(layers, ([material, share]) => share * material.rho);
  return { ...meanSpeeds(stiffness, rho), rho, stiffness };
}

/**
 * The material of an element that interfaces pass through. Each node takes the average of the depths that it stands for,
 * so a layer counts for its true thickness however thin it is. `shareAt` tells how far down the element a point is.
 */
export function mixtureBetween(
  ground: SolidGround,
  basis: Basis,
  [top, base]: readonly number[],
  shareAt: (x: number, y: number, z: number) => number,
): MaterialField {
  const { strata, layers } = ground;
  const ends = [0, ...cumsum(basis.weights, (weight) => weight / 2)];
  const { vp, vs, rho } = layers[layers.length - 1];
  const at = (x: number, y: number, z: number): Material => {
    const node = bisectRight(ends, shareAt(x, y, z), 1, basis.size) - 1;
    const tops = ground.topsAt(x, y);
    const [high, low] = [ends[node], ends[node + 1]].map((share) => strata.heightOf(tops, between(top, base, share)));
    return stacked(
      layers.flatMap((layer, index): [Material, number][] => {
        const [upper, lower] = [Math.min(high, tops[index]), Math.max(low, tops[index + 1] ?? -Infinity)];
        return upper > lower ? [[layer.at?.(x, y, (upper + lower) / 2) ?? layer, (upper - lower) / (high - low)]] : [];
      }),
    );
  };
  return { vp, vs, rho, at };
}
