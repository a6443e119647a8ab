import { bisectRight, cumsum, extent } from 'd3-array';
import { between } from '../../model/surface.ts';

/** Where a layer pinches out, its elements keep this share of their greatest thickness and reach into the next. */
const THINNEST = 0.25;
/** Under the last interface, relief fades over this many times its height. */
const FADE_DEPTH = 4;

/** The z of the top of each solid layer at some place, the ground's first. */
export type Tops = readonly number[];

/**
 * Turns nominal depths into heights. Nominally the ground is level and each layer has its greatest thickness, so that one
 * plane of a block stands for one interface.
 */
export class Strata {
  /** The nominal depth of each layer's top. */
  readonly depths: readonly number[];
  readonly #lastTop: readonly [number, number];

  /** From the tops at enough places to have met their extremes. */
  constructor(survey: readonly Tops[]) {
    const thicknesses = survey[0]
      .slice(1)
      .map((_, layer) => survey.reduce((most, tops) => Math.max(most, tops[layer] - tops[layer + 1]), 0));
    this.depths = [0, ...cumsum(thicknesses)];
    this.#lastTop = extent(survey, (tops) => this.#followed(tops)[tops.length - 1]) as [number, number];
  }

  heightOf(tops: Tops, depth: number): number {
    const { depths } = this;
    const followed = this.#followed(tops);
    const layer = Math.max(bisectRight(depths, depth) - 1, 0);
    const below = depth - depths[layer];
    if (layer < depths.length - 1)
      return between(followed[layer], followed[layer + 1], below / (depths[layer + 1] - depths[layer]));
    const [lowest, highest] = this.#lastTop;
    const relief = followed[layer] - (lowest + highest) / 2;
    const fade = FADE_DEPTH * Math.max((highest - lowest) / 2, Math.abs(relief));
    return followed[layer] - below - (relief && relief * Math.min(below / fade, 1));
  }

  /** The inverse of `heightOf`. */
  depthOf(tops: Tops, z: number): number {
    let [low, high] = [0, Math.max(tops[0] - z, 0) / THINNEST];
    for (let halving = 0; halving < 30; halving++) {
      const middle = (low + high) / 2;
      if (this.heightOf(tops, middle) > z) low = middle;
      else high = middle;
    }
    return low;
  }

  /** The one layer that fills a range of depths at all of some places, if there is one. */
  layerFilling(places: readonly Tops[], top: number, base: number): number | undefined {
    const layer = bisectRight(this.depths, top) - 1;
    if (base > (this.depths[layer + 1] ?? Infinity)) return undefined;
    const fills = (tops: Tops): boolean => {
      const followed = this.#followed(tops);
      return (
        followed[layer] === tops[layer] &&
        (followed[layer + 1] === tops[layer + 1] || this.heightOf(tops, base) >= tops[layer + 1])
      );
    };
    return places.every(fills) ? layer : undefined;
  }

  #followed(tops: Tops): number[] {
    const { depths } = this;
    const followed = [tops[0]];
    for (let layer = 1; layer < tops.length; layer++)
      followed.push(Math.min(tops[layer], followed[layer - 1] - THINNEST * (depths[layer] - depths[layer - 1])));
    return followed;
  }
}
