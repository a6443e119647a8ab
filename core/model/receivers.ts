import { positionOf } from './ground.ts';
import type { FieldPath } from './input-error.ts';
import type { Model, Position, Receiver } from './schema.ts';
import { between, evenlySpaced } from './surface.ts';

/** One station of a model, with the field that made it. */
export interface ExpandedReceiver {
  readonly network: string;
  readonly name: string;
  readonly at: Position;
  readonly field: FieldPath;
}

type ReceiverContext = Pick<Model, 'receivers' | 'terrain'>;

export const RECEIVER_KINDS = ['at', 'line', 'grid', 'borehole'] as const;

export function stationCount({ line, grid, borehole }: Receiver): number {
  return line?.count ?? borehole?.count ?? (grid ? grid.count[0] * grid.count[1] : 1);
}

/** A line between two depths follows the terrain. If either end gives z, it is straight. */
function linePositions(model: ReceiverContext, { from, to, count }: NonNullable<Receiver['line']>): Position[] {
  const straight = from.z !== undefined || to.z !== undefined;
  const [firstZ, lastZ] = [from, to].map((end) => positionOf(model, end)[2]);
  return evenlySpaced([0, 1], count).map((fraction) => ({
    x: between(from.x, to.x, fraction),
    y: between(from.y, to.y, fraction),
    ...(straight
      ? { z: between(firstZ, lastZ, fraction) }
      : { depth: between(from.depth ?? 0, to.depth ?? 0, fraction) }),
  }));
}

function positionsOf(model: ReceiverContext, { at, line, grid, borehole }: Receiver): Position[] {
  if (line) return linePositions(model, line);
  if (borehole) {
    return evenlySpaced(borehole.depth, borehole.count).map((depth) => ({ x: borehole.x, y: borehole.y, depth }));
  }
  if (grid) {
    const xs = evenlySpaced(grid.x, grid.count[0]);
    return evenlySpaced(grid.y, grid.count[1]).flatMap((y) => xs.map((x) => ({ x, y, depth: grid.depth })));
  }
  return at ? [at] : [];
}

/** Every station, in order. Those of a line, grid or borehole are numbered from 01, with more digits as needed. */
export function expandReceivers(model: ReceiverContext): ExpandedReceiver[] {
  return model.receivers.flatMap((receiver, index) => {
    const field = ['receivers', index, RECEIVER_KINDS.find((kind) => receiver[kind]) ?? 'at'];
    const positions = positionsOf(model, receiver);
    const digits = Math.max(2, String(positions.length).length);
    return positions.map((at, number) => ({
      network: receiver.network,
      name: receiver.at ? receiver.name : receiver.name + String(number + 1).padStart(digits, '0'),
      at,
      field,
    }));
  });
}
