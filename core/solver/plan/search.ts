import { min, sum } from 'd3-array';
import { tallyOutline } from '../../mesh/outline.ts';
import { boundariesOf } from '../../model/boundaries.ts';
import { LEAST_PERIOD } from '../../model/rules/mesh.ts';
import type { Model } from '../../model/schema.ts';
import { BRICK_ROWS, brickRowsIn, type Counts, type ErrorBudget, wholeElements } from './budget.ts';
import { coursesOf, leastThickness } from './outline.ts';
import { stableStepOfBox } from './stability.ts';
import type { Waves } from './waves.ts';

/** The part of the tolerance that the step gets however coarse a mesh the user asks for. */
export const LEAST_STEP_SHARE = 0.2;
const COARSEST_STRIDE = 8;
/** Elements are widened only while this many of them still cross the domain. */
const FEWEST_COARSE_COLUMNS = 4;
/** The thinnest element of a brick, as a share of a row's height, counting what its slant costs. */
const BRICK_THINNESS = 0.45;

/** Looks among a model's meshes for the one that costs the fewest elements × steps. */
export class MeshSearch {
  readonly #model: Model;
  readonly #waves: Waves;
  readonly #degree: number;
  readonly #budget: ErrorBudget;
  readonly #coarsestStride: number;

  constructor(model: Model, waves: Waves, degree: number, budget: ErrorBudget) {
    const { mesh, layers } = model;
    const isFree = mesh?.coarsen !== false && !mesh?.columns && layers.every(({ elements }) => !elements);
    this.#model = model;
    this.#waves = waves;
    this.#degree = degree;
    this.#budget = budget;
    this.#coarsestStride = isFree ? COARSEST_STRIDE : 1;
  }

  /** Counting the sponge. */
  elementsIn(counts: Counts): number {
    const courses = coursesOf(this.#model, this.#waves.zones, counts);
    return sum(
      tallyOutline(this.#model, { columns: counts.columns, courses }, this.#degree),
      (tally) => tally.elements,
    );
  }

  /** `ofBricks` is the share of their estimate that the bricks of doublings are allowed. */
  stableStep(counts: Counts, ofBricks: number = 1): number {
    const { zones, lengths } = this.#waves;
    const steps = zones.flatMap((zone, index) => {
      const row = Math.max(zone.thinnest, leastThickness(this.#model, zone)) / counts.rows[index];
      const step = (stride: number, height: number): number => {
        const widths = lengths.map((length, axis) => (stride * length) / counts.columns[axis]);
        return stableStepOfBox(zone.fastest, [...widths, height], this.#degree);
      };
      const plain = step(counts.strides[index], row);
      return brickRowsIn(counts, index) > 0
        ? [plain, ofBricks * step(counts.strides[index - 1], BRICK_THINNESS * row)]
        : [plain];
    });
    return min(steps) ?? NaN;
  }

  /** The cheapest mesh that gives every zone's slowest wave this many points to its length. */
  withPoints(points: number): Counts {
    const cost = (counts: Counts): number => this.elementsIn(counts) / this.stableStep(counts);
    return this.#candidates(points, [1, 1]).reduce((best, other) => (cost(other) < cost(best) ? other : best));
  }

  /** No edge is longer than `size`. */
  withElementSize(size: number): Counts {
    const { zones } = this.#waves;
    const { x, y } = this.#model.domain;
    return {
      columns: [x, y].map(([low, high]) => Math.max(wholeElements((high - low) / size), this.#fewestColumns)),
      rows: zones.map(({ thickest }) => wholeElements(thickest / size)),
      strides: zones.map(() => 1),
    };
  }

  /** A finer mesh leaves more of the tolerance to the step, until the stability limit takes over. */
  keepingPromise(tolerance: number, leastColumns: readonly number[]): Counts {
    const budget = this.#budget;
    let best: Counts | undefined;
    let leastCost = Infinity;
    for (let points = 3, last = 1000; points < last; points *= 1.02) {
      for (const candidate of this.#candidates(points, leastColumns)) {
        if (!budget.mayKeep(candidate, tolerance)) continue;
        const counts = budget.suitMoments(candidate, tolerance, this.#columnUnit(candidate.strides));
        const left = budget.leftForStep(counts, tolerance);
        if (!(left >= LEAST_STEP_SHARE * tolerance)) continue;
        last = Math.min(last, 1.5 * points);
        const cost = this.elementsIn(counts) / Math.min(budget.stepFor(left), this.stableStep(counts));
        if (cost < leastCost) [best, leastCost] = [counts, cost];
      }
    }
    return best ?? this.#candidates(1000, leastColumns)[0];
  }

  get #fewestColumns(): number {
    return boundariesOf(this.#model).sides === 'periodic' ? LEAST_PERIOD : 1;
  }

  /** Columns come in whole bricks, and between periodic sides in mirrored pairs of them. */
  #columnUnit(strides: readonly number[]): number {
    const coarsest = strides[strides.length - 1];
    return coarsest > 1 && this.#fewestColumns > 1 ? 2 * coarsest : coarsest;
  }

  /**
   * First the mesh of one width. Then those that double wherever all the ground beneath allows it: at that width, and
   * at the narrower ones with which the deepest zone just allows one doubling more.
   */
  #candidates(points: number, leastColumns: readonly number[]): Counts[] {
    const { zones, lengths } = this.#waves;
    const { widths, heights } = this.#budget.sizesFor(points);
    const rows = zones.map(({ thickest }, zone) => wholeElements(thickest / heights[zone]));
    const allowed = widths.map((_, zone) => Math.min(...widths.slice(zone)));
    const widest = Math.min(allowed[0], ...lengths.map((length, axis) => length / leastColumns[axis]));
    const build = (width: number, coarsest: number): Counts => {
      let stride = 1;
      const strides = allowed.map((most, zone) => {
        const limit = Math.min(most * (1 + 1e-9), coarsest * width, Math.min(...lengths) / FEWEST_COARSE_COLUMNS);
        for (
          let free = zone > 0 ? rows[zone] : 0;
          free >= BRICK_ROWS && 2 * stride * width <= limit;
          free -= BRICK_ROWS
        ) {
          stride *= 2;
        }
        return stride;
      });
      const unit = this.#columnUnit(strides);
      const columns = lengths.map((length) =>
        Math.max(unit * wholeElements(length / width / unit), this.#fewestColumns),
      );
      return { columns, rows, strides };
    };
    const found = [build(widest, 1)];
    for (let coarsest = 2; coarsest <= this.#coarsestStride; coarsest *= 2) {
      const fitting = allowed[allowed.length - 1] / coarsest;
      const tried = fitting > widest / 1.5 ? build(Math.min(fitting, widest), coarsest) : undefined;
      if (tried?.strides.at(-1) === coarsest) found.push(tried);
    }
    return found;
  }
}
