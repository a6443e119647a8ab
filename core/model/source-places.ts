import { northAt } from './geography.ts';
import { groundHeight, positionOf } from './ground.ts';
import type { Fault, Model, Position, Source, Subfault } from './schema.ts';
import { faultAxes, listedSubfaults } from './sources.ts';
import type { Vec3 } from './vector.ts';

/** The point of a rectangle at some shares of its length and width, given the middle of its top edge. */
export function faultPlane(model: Model, fault: Fault, at: Position): (along: number, down: number) => Vec3 {
  const top = positionOf(model, at);
  const { alongStrike, upDip } = faultAxes({ strike: fault.strike + northAt(model, at.x, at.y), dip: fault.dip });
  return (along, down) => {
    const at = (axis: number): number =>
      top[axis] + (along - 0.5) * fault.length * alongStrike[axis] - down * fault.width * upDip[axis];
    return [at(0), at(1), at(2)];
  };
}

export function hypocentreShares({ hypocentre }: Fault): [number, number] {
  return [hypocentre?.along ?? 0.5, hypocentre?.down ?? 0.5];
}

/** A rectangle's corners: along the top edge in the direction of the strike, and back along the bottom. */
export function faultCorners(model: Model, { at, fault }: Source): Vec3[] {
  if (!at || !fault) return [];
  const pointAt = faultPlane(model, fault, at);
  return [pointAt(0, 0), pointAt(1, 0), pointAt(1, 1), pointAt(0, 1)];
}

/** A plane may rise out of uneven ground, where only the part beneath it slips. */
function inGround(model: Model, [x, y, z]: Vec3): Position {
  return { x, y, depth: Math.max(groundHeight(model, x, y) - z, 0) };
}

/** The editor asks at every keystroke, and a list may be long. */
const knownExtremes = new WeakMap<readonly Subfault[], Position[]>();

const MEASURES: readonly ((subfault: Subfault) => number)[] = [
  ({ onset = 0 }) => onset,
  ({ at }) => at.x,
  ({ at }) => at.y,
  ({ at }) => at.z ?? -(at.depth ?? 0),
];

/** Where the first subfault to slip is, and then the last and those farthest out along each axis. */
function extremesOf(list: readonly Subfault[]): Position[] {
  let extremes = knownExtremes.get(list);
  if (extremes || list.length === 0) return extremes ?? [];
  const least = (measure: (subfault: Subfault) => number): Position =>
    list.reduce((found, other) => (measure(other) < measure(found) ? other : found)).at;
  extremes = [...new Set(MEASURES.flatMap((measure) => [least(measure), least((subfault) => -measure(subfault))]))];
  knownExtremes.set(list, extremes);
  return extremes;
}

/** A few points that bound a source, beginning with its origin. A plane wave has none. */
export function sourceOutline(model: Model, source: Source): Position[] {
  const { at, fault } = source;
  if (!at) return extremesOf(listedSubfaults(source));
  if (!fault) return [at];
  const hypocentre = faultPlane(model, fault, at)(...hypocentreShares(fault));
  return [hypocentre, ...faultCorners(model, source)].map((point) => inGround(model, point));
}

/** The point that distances are measured from: a fault's hypocentre, or for a plane wave the middle of the floor. */
export function sourceOrigin(model: Model, source: Source): Position {
  const { x, y, depth } = model.domain;
  return sourceOutline(model, source).at(0) ?? { x: (x[0] + x[1]) / 2, y: (y[0] + y[1]) / 2, z: -depth };
}
