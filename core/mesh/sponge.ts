// The absorbing layer: ü + 2σ u̇ in elements outside the domain, with Stacey's dashpots behind. It is sized by the waves
// that reach it, however fine the domain's elements are. docs/accuracy.md gives what it reflects.
import { sum } from 'd3-array';
import type { Model } from '../model/schema.ts';
import { DEFAULT_DEGREE } from './basis.ts';
import type { Mesh } from './mesh.ts';

/** In shortest wavelengths, before its elements widen. */
const THICKNESSES: Readonly<Record<Model['accuracy'], number>> = { draft: 4.3, standard: 10, fine: 14.4 };
/** Only long waves get far in, so the outermost elements are wider by this share for each wavelength before them. */
const WIDENING = 0.3;
/** A stronger sponge reflects long waves from its own slope, and a weaker one lets short waves return. */
const STRENGTH = 2.4;

/** In shortest wavelengths. A wider element turns the shortest waves back. */
function firstWidth({ mesh }: Model): number {
  return 0.27 * (mesh?.degree ?? DEFAULT_DEGREE) - 0.36;
}

/** How many elements deep the sponge is. */
export function spongeDepth(model: Model): number {
  return model.boundaries?.spongeElements ?? Math.round(THICKNESSES[model.accuracy] / firstWidth(model));
}

function spongeFrequency({ boundaries, frequency }: Model): number {
  return boundaries?.spongeFrequency ?? frequency;
}

/** What a sponge lies against. */
export interface Edge {
  /** Of the slowest wave there, m/s. */
  readonly speed: number;
  /** Of the domain's elements, m. No element of the sponge is narrower, or it might shorten the step. */
  readonly width: number;
}

/** The widths of `count` elements, from the domain outwards. */
export function spongeWidths(model: Model, { speed, width }: Edge, count: number): number[] {
  const first = Math.max((firstWidth(model) * speed) / spongeFrequency(model), width);
  const widening = WIDENING * count * firstWidth(model);
  return Array.from({ length: count }, (_, index) => first * (1 + widening * (index / count) ** 4));
}

export interface SpongeLayout {
  /** The domain's ranges along x, y and z, in model coordinates. */
  readonly domain: readonly (readonly [number, number])[];
  /** The widths of the elements beyond each face of the domain, in the order of an element's faces; none for no sponge. */
  readonly widths: readonly (readonly number[])[];
}

export function createSponge(model: Model, { domain, widths }: SpongeLayout): Mesh['sponge'] {
  const rate = (STRENGTH * spongeFrequency(model)) / firstWidth(model);
  const faces = widths.flatMap(({ length, 0: first }, face) =>
    length ? [{ face, factor: rate / (length ** 3 * first ** 2) }] : [],
  );
  return (...point) =>
    sum(faces, ({ face, factor }) => {
      const beyond = (face & 1 ? 1 : -1) * (point[face >> 1] - domain[face >> 1][face & 1]);
      return beyond > 0 ? factor * beyond ** 2 : 0;
    });
}
