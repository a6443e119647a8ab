import { crossingProblem } from '../model/rules/ground.ts';
import { interfaceHeights } from '../model/ground.ts';
import { InputError } from '../model/input-error.ts';
import type { Model } from '../model/schema.ts';
import { between } from '../model/surface.ts';
import type { Level, MeshGrid } from './grid.ts';
import { SEA } from './outline.ts';

/** Relief fades over this many times its own height, which leaves the sheets under a valley 3/4 of their height. */
export const FADE_DEPTH = 4;

/** The z of the mesh's own interfaces: the model's, moved apart where a layer is thinner than its sheets may be. */
function horizonsOf(interfaces: readonly number[], { fits, layerElements }: MeshGrid): number[] {
  const last = fits.length;
  const wanted = fits.reduce((sum, { least }) => sum + least, 0);
  const scale = Math.min((interfaces[0] - interfaces[last]) / wanted, 1);
  const horizons = [...interfaces];
  for (let layer = 0; layer < last - 1; layer++) {
    const lowered = horizons[layer] - scale * fits[layer].least;
    horizons[layer + 1] = layerElements[layer] > 0 ? Math.min(horizons[layer + 1], lowered) : lowered;
  }
  for (let layer = last - 1; layer > 0; layer--) {
    horizons[layer] = Math.max(horizons[layer], horizons[layer + 1] + scale * fits[layer].least);
  }
  return horizons;
}

/** The vertical line through one node of a grid. In the sponge it repeats the domain's edge. */
export class Pillar {
  /** The z of the terrain, of each layer's base and so of the floor, as the model has them. */
  readonly interfaces: readonly number[];
  /** Whether the mesh's interfaces are the model's here. */
  readonly follows: boolean;
  readonly #horizons: readonly number[];
  readonly #grid: MeshGrid;
  readonly #seaLevel: number;

  constructor(model: Model, grid: MeshGrid, i: number, j: number) {
    const within = (value: number, [low, high]: readonly number[]): number => Math.min(Math.max(value, low), high);
    const [x, y] = [within(grid.x[i], model.domain.x), within(grid.y[j], model.domain.y)];
    const interfaces = (this.interfaces = interfaceHeights(model, x, y));
    const last = model.layers.length;
    if (!(interfaces[0] > interfaces[last])) throw new InputError(crossingProblem(model, last - 1, [x, y]));
    const horizons = horizonsOf(interfaces, grid);
    this.follows = horizons.every((z, index) => z === interfaces[index]);
    this.#horizons = this.follows ? interfaces : horizons;
    this.#grid = grid;
    this.#seaLevel = model.sea?.level ?? -Infinity;
  }

  /** Whether there is enough sea here for its sheets. */
  get isWet(): boolean {
    const depth = this.#seaLevel - this.interfaces[0];
    return depth > 0 && depth >= this.#grid.leastWaterDepth;
  }

  heightOf({ layer, share, offset }: Level): number {
    if (layer === SEA) return between(Math.max(this.#seaLevel, this.#horizons[0]), this.#horizons[0], share) + offset;
    const [top, base] = [this.#horizons[layer], this.#horizons[layer + 1]];
    const { fade } = this.#grid.fits[layer];
    if (!fade || share === 0) return between(top, base, share) + offset;
    // A pit that the survey missed takes longer to fade, so that no sheet is turned over.
    const drop = fade.highest - top;
    const reach = Math.min(Math.max(fade.share, (FADE_DEPTH * drop) / 2 / (fade.highest - base)), 1);
    return between(fade.highest, base, share) - drop * Math.max(1 - share / reach, 0) + offset;
  }
}
