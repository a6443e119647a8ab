import { bisectRight } from 'd3-array';
import { positionOf } from './ground.ts';
import type { Fibre, Model, Position } from './schema.ts';
import { between } from './surface.ts';
import { distance, type Vec3 } from './vector.ts';

/** A fibre as it lies in the ground. Distances are metres of cable from its start. */
export interface LaidFibre {
  readonly length: number;
  readonly gauge: number;
  /** The channels whose whole gauge is on the cable. */
  readonly channelCount: number;
  /** The distances of the path's corners, its ends included. */
  readonly corners: readonly number[];
  readonly centreOf: (channel: number) => number;
  readonly pointAt: (distance: number) => Position;
}

type Ground = Pick<Model, 'terrain'>;

/** The chords with which a cable over uneven ground is measured: some to a gauge, but no more than so many in all. */
const CHORDS_PER_GAUGE = 4;
const MOST_CHORDS = 20_000;

/** The point a share of the way between two positions: following the terrain, or straight if either gives z. */
export function pathBetween(model: Ground, from: Position, to: Position): (share: number) => Position {
  const straight = from.z !== undefined || to.z !== undefined;
  const [firstZ, lastZ] = [from, to].map((end) => positionOf(model, end)[2]);
  return (share) => ({
    x: between(from.x, to.x, share),
    y: between(from.y, to.y, share),
    ...(straight ? { z: between(firstZ, lastZ, share) } : { depth: between(from.depth ?? 0, to.depth ?? 0, share) }),
  });
}

export function layFibre(model: Ground, { path, spacing, gauge = spacing }: Fibre): LaidFibre {
  const pieces = path.slice(1).map((to, index) => pathBetween(model, path[index], to));
  const spans = path.slice(1).map((to, index) => Math.hypot(to.x - path[index].x, to.y - path[index].y));
  const level = typeof (model.terrain ?? 0) === 'number';
  const chord = level ? Infinity : Math.max(gauge / CHORDS_PER_GAUGE, spans.reduce((a, b) => a + b) / MOST_CHORDS);

  // A place on the path is the number of its piece plus the share of the way along it.
  const [places, distances, corners] = [[0], [0], [0]];
  let last: Vec3 = positionOf(model, path[0]);
  let length = 0;
  for (const [piece, along] of pieces.entries()) {
    const chords = Math.max(Math.ceil(spans[piece] / chord), 1);
    for (let end = 1; end <= chords; end++) {
      const point = positionOf(model, along(end / chords));
      length += distance(last, point);
      last = point;
      places.push(piece + end / chords);
      distances.push(length);
    }
    corners.push(length);
  }

  return {
    length,
    gauge,
    channelCount: Math.max(Math.floor((length - gauge) / spacing + 1e-9) + 1, 0),
    corners,
    centreOf: (channel) => gauge / 2 + channel * spacing,
    pointAt(wanted: number): Position {
      const next = Math.min(Math.max(bisectRight(distances, wanted), 1), distances.length - 1);
      const share = (wanted - distances[next - 1]) / (distances[next] - distances[next - 1]) || 0;
      const place = between(places[next - 1], places[next], Math.min(Math.max(share, 0), 1));
      const piece = Math.min(Math.floor(place), pieces.length - 1);
      return Number.isInteger(place) ? path[place] : pieces[piece](place - piece);
    },
  };
}
