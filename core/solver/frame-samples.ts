import type { Basis } from '../mesh/basis.ts';
import { elementCount, type Mesh, type MeshLocation } from '../mesh/mesh.ts';
import type { SamplePoints } from './executor.ts';

/** Bits for the fraction of a cell along each axis of a packed sample; three more hold the cell. */
export const FRACTION_BITS = 7;
export const AXIS_BITS = FRACTION_BITS + 3;

/**
 * A frame's points, grouped by element. A frame works out its channels at an element's nodes and interpolates linearly
 * between them, which is ample for a picture and ten times cheaper than the full polynomial at every point.
 */
export interface FrameSamples {
  /** The samples of mesh element e are `starts[e]` up to `starts[e + 1]`. */
  readonly starts: Uint32Array;
  /** Two words a sample: its packed place between the nodes, and its index among all the sets' points. */
  readonly samples: Uint32Array;
}

export function groupFrameSamples(mesh: Mesh, basis: Basis, sets: readonly SamplePoints[]): FrameSamples {
  const starts = new Uint32Array(elementCount(mesh) + 1);
  for (const { elements } of sets) for (const element of elements) starts[element + 1]++;
  for (let element = 1; element < starts.length; element++) starts[element] += starts[element - 1];
  const samples = new Uint32Array(2 * starts[starts.length - 1]);
  const next = starts.slice();
  let index = 0;
  for (const { elements, references } of sets) {
    elements.forEach((element, point) => {
      const at = 2 * next[element]++;
      for (let axis = 0; axis < 3; axis++)
        samples[at] |= packAxis(basis, references[3 * point + axis]) << (AXIS_BITS * axis);
      samples[at + 1] = index++;
    });
  }
  return { starts, samples };
}

function packAxis({ points, degree }: Basis, reference: number): number {
  let cell = 0;
  while (cell < degree - 1 && reference > points[cell + 1]) cell++;
  const fraction = Math.min(1, Math.max(0, (reference - points[cell]) / (points[cell + 1] - points[cell])));
  return (cell << FRACTION_BITS) | Math.round(fraction * (2 ** FRACTION_BITS - 1));
}

export function* sampleLocations({ elements, references }: SamplePoints): Generator<MeshLocation> {
  for (const [point, element] of elements.entries()) {
    yield { element, reference: [references[3 * point], references[3 * point + 1], references[3 * point + 2]] };
  }
}
