import type { Model } from '../model/schema.ts';
import type { Mesh } from './mesh.ts';

const ELEMENTS: Readonly<Record<Model['accuracy'], number>> = { draft: 5, standard: 8, fine: 11 };
const GROWTH = 1.3;

/** The widths of a sponge's elements from the domain outwards, next to elements that are `edge` wide. */
export function spongeWidths(edge: number, accuracy: Model['accuracy']): number[] {
  return Array.from({ length: ELEMENTS[accuracy] }, (_, index) => edge * GROWTH ** (index + 1));
}

export interface SpongeLayout {
  /** The domain's ranges along x, y and z, in model coordinates. */
  readonly domain: readonly (readonly [number, number])[];
  /** The widths of the elements beyond each face of the domain, in the order of an element's faces; none for no sponge. */
  readonly widths: readonly (readonly number[])[];
  /** The fastest P speed at the domain's edge, m/s. */
  readonly speed: number;
}

export function createSponge({ domain, widths, speed }: SpongeLayout): Mesh['sponge'] {
  const thicknesses = widths.map((list) => list.reduce((sum, width) => sum + width, 0));
  return (...point) =>
    thicknesses.reduce((rate, thickness, face) => {
      const beyond = (face & 1 ? 1 : -1) * (point[face >> 1] - domain[face >> 1][face & 1]);
      return thickness > 0 && beyond > 0 ? rate + ((4 * speed) / thickness) * (beyond / thickness) ** 2 : rate;
    }, 0);
}
