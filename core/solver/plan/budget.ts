import { group } from 'd3-array';
import { slopeError, speedError, stepForSpeedError, stepSpeedError, valueError } from './errors.ts';
import { guidedSpeeds, type MomentPlace, type Waves } from './waves.ts';

/** The numbers of elements in a mesh. */
export interface Counts {
  /** Along x and y, at the surface. */
  readonly columns: readonly number[];
  /** Through each zone. */
  readonly rows: readonly number[];
  /** The columns that each zone's elements span each way. Where it rises, the zone begins with doubling bricks. */
  readonly strides: readonly number[];
}

export const BRICK_ROWS = 2;

export function brickRowsIn({ strides }: Counts, zone: number): number {
  return zone > 0 ? BRICK_ROWS * Math.log2(strides[zone] / strides[zone - 1]) : 0;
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

  /** The sizes of the elements that give the slowest wave of each zone this many points to a wavelength. */
  sizesFor(pointsPerWavelength: number): { widths: number[]; heights: number[] } {
    const size = (speed: number): number => (2 * Math.PI * speed * this.#degree) / (pointsPerWavelength * this.#omega);
    return { widths: this.#guided.map(size), heights: this.#waves.zones.map(({ speed }) => size(speed)) };
  }

  /** The fewest points to a wavelength in any zone and direction. */
  pointsPerWavelength(counts: Counts): number {
    return (2 * Math.PI * this.#degree) / Math.max(...this.#phasesPerElement(counts));
  }

  /** False for a mesh that is too coarse, wherever its sources lie. */
  mayKeep(counts: Counts, tolerance: number): boolean {
    return this.#meshError(counts) < 4 * tolerance;
  }

  /** Raises counts until every moment source lies where its element's slopes are good enough. Columns come in `unit`s. */
  suitMoments(given: Counts, tolerance: number, unit: number): Counts {
    const counts = { columns: [...given.columns], rows: [...given.rows], strides: given.strides };
    const raise = (list: number[], at: number, step: number, axis: number, moments: readonly MomentPlace[]): void => {
      const isUnsuited = (place: MomentPlace): boolean =>
        this.#momentError(place, axis, counts) > SOURCE_SHARE * tolerance;
      for (let tries = 0; tries < MOST_RAISES && moments.some(isUnsuited); tries++) {
        list[at] = step * Math.ceil((1.02 * list[at]) / step);
      }
    };
    const { moments } = this.#waves;
    for (const [zone, within] of group(moments, (place) => place.zone)) raise(counts.rows, zone, 1, 2, within);
    for (const axis of [0, 1]) raise(counts.columns, axis, unit, axis, moments);
    return counts;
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

  /** kh in each zone, in its worst direction. */
  #phasesPerElement({ columns, rows, strides }: Counts): number[] {
    const { lengths, zones } = this.#waves;
    const width = Math.max(lengths[0] / columns[0], lengths[1] / columns[1]);
    return zones.map(
      ({ thickest, speed }, zone) =>
        this.#omega * Math.max((width * strides[zone]) / this.#guided[zone], thickest / rows[zone] / speed),
    );
  }

  #meshError(counts: Counts): number {
    const errors = this.#phasesPerElement(counts).map(
      (kh, zone) =>
        this.#pathPhase(this.#guided[zone]) * speedError(this.#degree, kh, this.#waves.zones[zone].material),
    );
    return Math.max(...errors);
  }

  /** The error in the slope, along one axis, of the waves of a source's own zone and of the tails of slower ones. */
  #momentError({ zone, shares, heights, forMany }: MomentPlace, axis: number, counts: Counts): number {
    const thickness = heights[zone] - heights[zone + 1];
    const count = axis < 2 ? counts.columns[axis] / counts.strides[zone] : counts.rows[zone];
    const edge = (axis < 2 ? this.#waves.lengths[axis] : thickness) / count;
    const within = (shares[axis] * count) % 1;
    const isInBrick = (1 - shares[2]) * counts.rows[zone] < brickRowsIn(counts, zone);
    // Under uneven ground the sheets are not quite even either.
    const { thinnest, thickest, speed: own } = this.#waves.zones[zone];
    const isAnywhere = forMany || isInBrick || (axis === 2 && thinnest < thickest);
    const errorFor = (wavenumber: number): number =>
      slopeError(this.#degree, wavenumber * edge, isAnywhere ? 1 : 2 * within - 1);
    const body = this.#omega / own;
    let worst = errorFor(axis < 2 ? this.#omega / this.#guided[zone] : body);
    const z = heights[zone + 1] + shares[2] * thickness;
    this.#guided.forEach((speed, other) => {
      if (other === zone || this.#omega / speed <= body) return;
      // A tail spoils the whole element that it enters, so it is measured at the element's nearer face.
      const toFace = axis < 2 ? 0 : edge * (isAnywhere ? 1 : other < zone ? 1 - within : within);
      const gap = Math.max((other < zone ? heights[other + 1] - z : z - heights[other]) - toFace, 0);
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
      [0, 1, 2].map((axis) => this.#momentError(place, axis, counts)),
    );
    return Math.hypot(value, Math.max(value, ...slopes));
  }
}

/** Rounds up, but not for an excess that is only rounding. */
export function wholeElements(count: number): number {
  return Math.max(Math.ceil(count - 1e-9), 1);
}
