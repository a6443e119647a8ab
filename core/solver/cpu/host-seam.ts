import type { PlacedSeam } from '../assembly.ts';
import type { HaloSlot } from '../halo.ts';
import { type Seam, SeamSum } from '../ranks/seam.ts';

/** Sums what each rank's elements add to some arrays, one for each partition, at the points of a seam. */
export class HostSeam {
  readonly seam: Seam;
  readonly #sum: SeamSum;
  readonly #before: Float64Array;
  /** The point of the seam, the array and the place in it, of each copy. */
  readonly #points: Uint32Array;
  readonly #arrays: readonly (Float32Array | Float64Array)[];
  readonly #places: Uint32Array;

  constructor(
    { seam, firstSlots }: PlacedSeam,
    halo: readonly HaloSlot[],
    arrays: readonly (Float32Array | Float64Array)[],
    stride: number,
  ) {
    const copies = halo.slice(firstSlots[0], firstSlots[seam.pointCount]);
    let point = -1;
    this.seam = seam;
    this.#sum = new SeamSum(seam, seam.components);
    this.#before = new Float64Array(seam.components * copies.length);
    this.#points = Uint32Array.from(copies, ({ slot, firstSlot }) => (point += Number(slot === firstSlot)));
    this.#arrays = copies.map(({ partition }) => arrays[partition]);
    this.#places = Uint32Array.from(copies, (copy) => stride * copy.point);
  }

  /** Takes out what the arrays hold already, which every rank has alike and must count once. */
  setAside(): void {
    const [{ components }, before, arrays, places] = [this.seam, this.#before, this.#arrays, this.#places];
    for (let copy = 0, to = 0; copy < places.length; copy++) {
      for (let at = places[copy], end = at + components; at < end; at++) {
        before[to++] = arrays[copy][at];
        arrays[copy][at] = 0;
      }
    }
  }

  /** Once the elements at the seam have added theirs. */
  begin(): void {
    const [{ components }, points, arrays, places] = [this.seam, this.#points, this.#arrays, this.#places];
    const shares = this.#sum.values.fill(0);
    for (let copy = 0; copy < places.length; copy++) {
      for (let axis = 0; axis < components; axis++)
        shares[components * points[copy] + axis] += arrays[copy][places[copy] + axis];
    }
    this.#sum.begin();
  }

  async finish(): Promise<void> {
    await this.#sum.finish();
    this.#putBack();
  }

  #putBack(): void {
    const [{ components }, points, arrays, places] = [this.seam, this.#points, this.#arrays, this.#places];
    const [before, totals] = [this.#before, this.#sum.values];
    for (let copy = 0, from = 0; copy < places.length; copy++) {
      for (let axis = 0; axis < components; axis++)
        arrays[copy][places[copy] + axis] = before[from++] + totals[components * points[copy] + axis];
    }
  }
}
