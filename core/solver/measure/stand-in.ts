import { cross } from 'd3-array';
import type { Model } from '../../model/schema.ts';
import { validateModel } from '../../model/validate.ts';

/** A cube of rock that is timed in place of a user's model. */
export interface StandIn {
  /** Elements along an edge, the sponge's included. */
  readonly side: number;
  readonly degree?: number;
  readonly hill?: boolean;
  readonly lossy?: boolean;
  /** Shells of a sponge, in place of Stacey's faces. */
  readonly shells?: number;
  /** Sources, each with a receiver beside it, at the centre or also at the corners, edges and faces. */
  readonly everywhere?: boolean;
}

const ELEMENT_SIZE = 1000;

export function standInModel({ side, degree, hill, lossy, shells = 0, everywhere }: StandIn): Model {
  const [columns, rows] = [side - 2 * shells, side - shells];
  const [width, depth] = [ELEMENT_SIZE * columns, ELEMENT_SIZE * rows];
  const shares = everywhere ? [0.04, 0.47, 0.93] : [0.47];
  const placesAt = (offset: number): { x: number; y: number; depth: number }[] =>
    cross(shares, shares).flatMap(([x, y]) =>
      shares.map((down) => ({ x: (x + offset) * width, y: (y + offset) * width, depth: (down + offset) * depth })),
    );
  const boundary = shells > 0 ? 'sponge' : 'stacey';
  return validateModel({
    lobatto: 1,
    domain: { x: [0, width], y: [0, width], depth },
    ...(hill && { terrain: { hills: [{ x: width / 3, y: width / 2, height: depth / 20, width }] } }),
    frequency: 1,
    duration: 10,
    layers: [{ vp: 6000, vs: 3464, rho: 2700, elements: rows, ...(lossy && { qp: 100, qs: 50 }) }],
    sources: placesAt(0).map((at) => ({ at, tensor: { xy: 1e18, zz: 1e18 }, pulse: { shape: 'gaussian' } })),
    receivers: placesAt(0.04).map((at, number) => ({ name: `R${number}`, at })),
    boundaries: { sides: boundary, bottom: boundary, ...(shells > 0 && { spongeElements: shells }) },
    mesh: { columns: [columns, columns], degree },
  });
}
