import type { RemoteEntity } from '../../mesh/partition.ts';
import type { Network, Transfer } from './network.ts';

type Floats = Float32Array | Float64Array;

/** Among a point's terms, this rank's own share. */
export const OWN = 0xffffffff;

/** A seam's points that one other rank has too. Both list them in the same order. */
export interface Neighbour {
  readonly rank: number;
  readonly points: readonly number[];
}

/**
 * The points of one phase that this rank has in common with others. Each rank posts its share of a sum to those that have
 * the point, and all add the shares in the order of their ranks, so that the copies stay equal to the last bit.
 */
export class Seam {
  readonly fluid: boolean;
  readonly pointCount: number;
  /** The point of each slot of the post, which is laid out alike in both directions, neighbour after neighbour. */
  readonly posted: Uint32Array;
  /** The slots that point p adds up are `terms[starts[p]]` up to `terms[starts[p + 1]]`. */
  readonly starts: Uint32Array;
  readonly terms: Uint32Array;
  /** The transfers begun so far. */
  rounds: number = 0;
  readonly #network: Network;
  readonly #neighbours: readonly Neighbour[];
  #transfer?: Transfer;

  /** `neighbours` ascend by rank. */
  constructor(network: Network, fluid: boolean, pointCount: number, neighbours: readonly Neighbour[]) {
    this.#network = network;
    this.#neighbours = neighbours;
    this.fluid = fluid;
    this.pointCount = pointCount;
    this.posted = new Uint32Array(neighbours.flatMap(({ points }) => points));
    this.starts = new Uint32Array(pointCount + 1);
    for (const point of this.posted) this.starts[point + 1]++;
    for (let point = 0; point < pointCount; point++) this.starts[point + 1] += this.starts[point] + 1;
    this.terms = new Uint32Array(this.starts[pointCount]).fill(OWN);
    const next = this.starts.slice();
    let slot = 0;
    for (const { rank, points } of neighbours) {
      for (const point of points) this.terms[next[point]++ + Number(rank > network.rank)] = slot++;
    }
  }

  /** The numbers in a force. */
  get components(): number {
    return this.fluid ? 1 : 3;
  }

  get isBusy(): boolean {
    return this.#transfer !== undefined;
  }

  /** Each array has equally many values for every slot. */
  begin(outgoing: Floats, incoming: Floats): void {
    const spanOf = (values: Floats, first: number, end: number): Floats =>
      values.subarray(first * (values.length / this.posted.length), end * (values.length / this.posted.length));
    let end = 0;
    const links = this.#neighbours.map(({ rank, points }) => {
      const first = end;
      end += points.length;
      return { rank, outgoing: spanOf(outgoing, first, end), incoming: spanOf(incoming, first, end) };
    });
    this.#transfer = this.#network.begin(Number(this.fluid), links);
    this.rounds++;
  }

  poll(): void {
    this.#transfer?.poll();
  }

  async finish(): Promise<void> {
    await this.#transfer?.finish();
    this.#transfer = undefined;
  }
}

/** A seam with what an executor needs to know of its points, which are those of its entities in turn. */
export interface SurveyedSeam {
  readonly seam: Seam;
  readonly entities: readonly (RemoteEntity & { readonly firstPoint: number })[];
  /** Each point's, over all ranks; see `TOTALS`. */
  readonly totals: Float64Array;
}

/** Where a point's mass, Stacey's dashpots and, in a fluid, wetted area begin among its totals. */
export const TOTALS = { mass: 0, dashpots: 1, area: 7, width: 10 } as const;

/** Adds up `width` values a point over the ranks, on the host. */
export class SeamSum {
  /** This rank's shares, and after `finish` the sums. */
  readonly values: Float64Array;
  readonly #seam: Seam;
  readonly #width: number;
  readonly #outgoing: Float64Array;
  readonly #incoming: Float64Array;

  constructor(seam: Seam, width: number) {
    this.#seam = seam;
    this.#width = width;
    this.values = new Float64Array(width * seam.pointCount);
    [this.#outgoing, this.#incoming] = [0, 1].map(() => new Float64Array(width * seam.posted.length));
  }

  begin(): void {
    const [{ posted }, { values }, width, outgoing] = [this.#seam, this, this.#width, this.#outgoing];
    for (let slot = 0, to = 0; slot < posted.length; slot++) {
      for (let column = 0; column < width; column++) outgoing[to++] = values[width * posted[slot] + column];
    }
    this.#seam.begin(outgoing, this.#incoming);
  }

  async finish(): Promise<void> {
    await this.#seam.finish();
    this.#addUp();
  }

  #addUp(): void {
    const [{ starts, terms, pointCount }, { values }, width, incoming] = [
      this.#seam,
      this,
      this.#width,
      this.#incoming,
    ];
    for (let point = 0, at = 0; point < pointCount; point++) {
      for (let column = 0; column < width; column++, at++) {
        let total = 0;
        for (let term = starts[point]; term < starts[point + 1]; term++)
          total += terms[term] === OWN ? values[at] : incoming[width * terms[term] + column];
        values[at] = total;
      }
    }
  }
}

/** After a failure, answers the neighbours with nothing until each seam has had its rounds, so that they are not left waiting. */
export async function sitOut(seams: readonly Seam[], rounds: readonly number[]): Promise<void> {
  const rooms = seams.map(({ posted, components }) => new Float64Array(components * posted.length));
  while (seams.some((seam, at) => seam.isBusy || seam.rounds < rounds[at])) {
    seams.forEach((seam, at) => {
      if (!seam.isBusy && seam.rounds < rounds[at]) seam.begin(new Float64Array(), rooms[at]);
    });
    for (const seam of seams) await seam.finish();
  }
}
