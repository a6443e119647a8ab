import { elementMap, mapPoint } from '../mesh/element-map.ts';
import { elementPoints } from '../mesh/numbering.ts';
import { add, type Vec3 } from '../model/vector.ts';
import { largestPushes, type Part } from './assembly.ts';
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
  private pushed: number = 0;
  private varied: number = 0;

  constructor(problem: WaveProblem, parts: readonly Part[]) {
    this.pushes = largestPushes(parts, problem.loads.length);
    this.lastAmplitudes = new Float64Array(problem.loads.length);
  }

  /** Takes each batch in turn, with the amplitudes that drove it. */
  isUnbounded(amplitudes: Float64Array, { change, displacement }: FieldExtremes): boolean {
    amplitudes.forEach((amplitude, at) => {
      const load = at % this.pushes.length;
      this.pushed += this.pushes[load] * Math.abs(amplitude);
      this.varied += this.pushes[load] * Math.abs(amplitude - this.lastAmplitudes[load]);
      this.lastAmplitudes[load] = amplitude;
    });
    const alternates = change > displacement && change > RINGING_MARGIN * this.varied;
    return alternates || !(change <= ENERGY_MARGIN * this.pushed);
  }
}

/** The model coordinates of a point, by a search that suits a failure's message and nothing more frequent. */
export function positionOfPoint({ mesh, basis }: WaveProblem, { elements, numbering }: Part, point: number): Vec3 {
  const { size, points: nodes } = basis;
  const points = new Uint32Array(size ** 3);
  const index = elements.findIndex((_, at) => elementPoints(numbering, at, points).includes(point));
  const node = points.indexOf(point);
  const along = (axis: number): number => nodes[Math.floor(node / size ** axis) % size];
  return add(mesh.origin, mapPoint(elementMap(mesh, elements[index]), [along(0), along(1), along(2)]));
}
