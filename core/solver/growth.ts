import { elementMap } from '../mesh/element-map.ts';
import { elementPoints } from '../mesh/numbering.ts';
import type { Vec3 } from '../model/vector.ts';
import type { Part } from './assembly.ts';
import { nodePosition } from './element-nodes.ts';
import type { FieldExtremes, WaveProblem } from './executor.ts';

export function combineExtremes(all: readonly FieldExtremes[]): FieldExtremes {
  const largest = all.reduce((best, next) => (Number.isNaN(best.change) || next.change <= best.change ? best : next));
  return { ...largest, displacement: all.reduce((most, { displacement }) => Math.max(most, displacement), 0) };
}

/** Room for a wave that is focused or enters lighter ground, over the bound that energy sets at the source. */
const ENERGY_MARGIN = 1000;
/** Room for the grid's own ringing under a rough pulse. */
const RINGING_MARGIN = 20;

/**
 * Tells a field that grows without bound from one that the sources explain. No stable field moves faster than all the
 * pushes so far would make it. Long before that, an unstable step shows as a field that changes sign every step (so
 * that w exceeds u) and is larger than the pushes' own changes account for.
 */
export class GrowthWatch {
  private readonly pushes: Float64Array;
  private readonly lastAmplitudes: Float64Array;
  /** The sums of the pushes so far, and of their changes. */
  private readonly sums: Float64Array = new Float64Array(2);

  constructor(largestPushes: Float64Array) {
    this.pushes = largestPushes;
    this.lastAmplitudes = new Float64Array(largestPushes.length);
  }

  get state(): ArrayBufferView[] {
    return [this.lastAmplitudes, this.sums];
  }

  /** Takes each batch in turn, with the amplitudes that drove it. */
  isUnbounded(amplitudes: Float64Array, { change, displacement }: FieldExtremes): boolean {
    const { pushes, lastAmplitudes } = this;
    let [pushed, varied] = this.sums;
    for (let first = 0; first < amplitudes.length; first += pushes.length) {
      for (let history = 0; history < pushes.length; history++) {
        const amplitude = amplitudes[first + history];
        pushed += pushes[history] * Math.abs(amplitude);
        varied += pushes[history] * Math.abs(amplitude - lastAmplitudes[history]);
        lastAmplitudes[history] = amplitude;
      }
    }
    this.sums.set([pushed, varied]);
    const alternates = change > displacement && change > RINGING_MARGIN * varied;
    return alternates || !(change <= ENERGY_MARGIN * pushed);
  }
}

/** The model coordinates of a point, by a slow search. */
export function positionOfPoint({ mesh, basis }: WaveProblem, { elements, numbering }: Part, point: number): Vec3 {
  const points = new Uint32Array(basis.size ** 3);
  const index = elements.findIndex((_, at) => elementPoints(numbering, at, points).includes(point));
  return nodePosition(mesh, basis, elementMap(mesh, elements[index]), points.indexOf(point));
}
