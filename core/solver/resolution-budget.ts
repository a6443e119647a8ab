import { slopeError, speedError, stepForSpeedError, stepSpeedError, valueError } from './resolution-errors.ts';
import { guidedSpeeds, type MomentPlace, type Waves } from './resolution-waves.ts';

/** The numbers of elements in a mesh: along x and y, and through each layer. */
export interface Counts {
  readonly columns: readonly number[];
  readonly layerElements: readonly number[];
}

export function elementsIn({ columns, layerElements }: Counts): number {
  return columns[0] * columns[1] * layerElements.reduce((sum, count) => sum + count, 0);
}

/** The part of the tolerance that a moment source's place in its element may use. */
const SOURCE_SHARE = 0.7;
/** Counts rise by one, or by 2 %, until the sources are suited. Past this many tries the mesh is beyond every limit. */
const MOST_RAISES = 400;
/** A surface wave bends with depth as well as along its path, so it is read worse than a plane wave is. */
const VALUE_GAIN = 1.3;
/** How much more strongly a guided wave is felt at the surface than a body wave of the same slope at the source. */
const GUIDED_GAIN = 4;

/** The errors of waves of one frequency on meshes of one degree, each as a share of the wave's amplitude. */
export class ErrorBudget {
  /** The speed of the slowest wave in the model. */
  readonly slowest: number;
  readonly #waves: Waves;
  readonly #degree: number;
  readonly #omega: number;
  readonly #guided: readonly number[];

  constructor(waves: Waves, degree: number, frequency: number) {
    this.#waves = waves;
    this.#degree = degree;
    this.#omega = 2 * Math.PI * frequency;
    this.#guided = guidedSpeeds(waves, frequency);
    this.slowest = Math.min(...this.#guided);
  }

  /** The counts that give the slowest wave of each layer this many points to a wavelength. */
  countsFor(pointsPerWavelength: number): Counts {
    const perMetre = (speed: number): number =>
      (pointsPerWavelength * this.#omega) / (2 * Math.PI * speed * this.#degree);
    return {
      columns: this.#waves.lengths.map((length) => wholeElements(length * perMetre(this.slowest))),
      layerElements: this.#waves.layers.map(({ thickest }, layer) =>
        wholeElements(thickest * perMetre(this.#across(layer))),
      ),
    };
  }

  /** The fewest points to a wavelength in any layer and direction. */
  pointsPerWavelength(counts: Counts): number {
    return (2 * Math.PI * this.#degree) / Math.max(...this.#phasesPerElement(counts));
  }

  /** Raises counts until every moment source lies where its element's slopes are good enough. */
  suitMoments(counts: Counts, tolerance: number): Counts {
    const raise = (least: number, axis: number, moments: readonly MomentPlace[]): number => {
      const unsuited = (count: number): boolean =>
        moments.some((place) => this.#momentError(place, axis, count) > SOURCE_SHARE * tolerance);
      let count = least;
      for (let tries = 0; tries < MOST_RAISES && unsuited(count); tries++) count = Math.ceil(1.02 * count);
      return count;
    };
    const { moments } = this.#waves;
    return {
      columns: counts.columns.map((count, axis) => raise(count, axis, moments)),
      layerElements: counts.layerElements.map((count, layer) =>
        raise(
          count,
          2,
          moments.filter((place) => place.layer === layer),
        ),
      ),
    };
  }

  /** The error at the farthest station. Mesh and step both shift the phase, so their errors add; the rest is unrelated. */
  total(counts: Counts, dt: number): number {
    const stepError = this.#pathPhase(this.slowest) * stepSpeedError(this.#omega, dt);
    return Math.hypot(this.#meshError(counts) + stepError, this.#pointError(counts));
  }

  /** What the mesh leaves of a tolerance for the step; negative if it leaves nothing. */
  leftForStep(counts: Counts, tolerance: number): number {
    return Math.sqrt(Math.max(tolerance ** 2 - this.#pointError(counts) ** 2, 0)) - this.#meshError(counts);
  }

  stepFor(error: number): number {
    return stepForSpeedError(this.#omega, error / this.#pathPhase(this.slowest));
  }

  /** The radians that a wave turns through on the longest path, or until the run ends; one cycle at least. */
  #pathPhase(speed: number): number {
    return Math.max(this.#omega * Math.min(this.#waves.path / speed, this.#waves.duration), 2 * Math.PI);
  }

  /** The speed that sets the elements' height in a layer. */
  #across(layer: number): number {
    return this.#waves.layers[layer].material.vs;
  }

  /** kh in each layer, in its worst direction. */
  #phasesPerElement({ columns, layerElements }: Counts): number[] {
    const { lengths, layers } = this.#waves;
    const width = Math.max(lengths[0] / columns[0], lengths[1] / columns[1]);
    return layers.map(
      ({ thickest }, layer) =>
        this.#omega * Math.max(width / this.#guided[layer], thickest / layerElements[layer] / this.#across(layer)),
    );
  }

  #meshError(counts: Counts): number {
    const errors = this.#phasesPerElement(counts).map(
      (kh, layer) =>
        this.#pathPhase(this.#guided[layer]) * speedError(this.#degree, kh, this.#waves.layers[layer].material),
    );
    return Math.max(...errors);
  }

  /** The error in the slope, along one axis, of the waves of a source's own layer and of the tails of slower ones. */
  #momentError({ layer, shares, heights, forMany }: MomentPlace, axis: number, count: number): number {
    const thickness = heights[layer] - heights[layer + 1];
    const edge = (axis < 2 ? this.#waves.lengths[axis] : thickness) / count;
    const within = (shares[axis] * count) % 1;
    const errorFor = (wavenumber: number): number =>
      slopeError(this.#degree, wavenumber * edge, forMany ? 1 : 2 * within - 1);
    const body = this.#omega / this.#across(layer);
    let worst = errorFor(axis < 2 ? this.#omega / this.#guided[layer] : body);
    const z = heights[layer + 1] + shares[2] * thickness;
    this.#guided.forEach((speed, other) => {
      if (other === layer || this.#omega / speed <= body) return;
      // A tail spoils the whole element that it enters, so it is measured at the element's nearer face.
      const toFace = axis < 2 ? 0 : edge * (forMany ? 1 : other < layer ? 1 - within : within);
      const gap = Math.max((other < layer ? heights[other + 1] - z : z - heights[other]) - toFace, 0);
      // The error grows as decayᵖ and the tail fades as exp(−decay · gap), so the worst decay is p / gap.
      const decay = Math.min(Math.sqrt((this.#omega / speed) ** 2 - body ** 2), this.#degree / gap);
      const strength = Math.min(GUIDED_GAIN * Math.exp(-decay * gap), 1);
      worst = Math.max(worst, strength * errorFor(axis < 2 ? Math.hypot(body, decay) : decay));
    });
    return worst;
  }

  /** The errors made once, where a wave enters the mesh and where it is read. */
  #pointError(counts: Counts): number {
    const value = VALUE_GAIN * valueError(this.#degree, Math.max(...this.#phasesPerElement(counts)));
    const slopes = this.#waves.moments.flatMap((place) =>
      [...counts.columns, counts.layerElements[place.layer]].map((count, axis) =>
        this.#momentError(place, axis, count),
      ),
    );
    return Math.hypot(value, Math.max(value, ...slopes));
  }
}

/** Rounds up, but not for an excess that is only rounding. */
export function wholeElements(count: number): number {
  return Math.max(Math.ceil(count - 1e-9), 1);
}
