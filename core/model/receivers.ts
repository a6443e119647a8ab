import { layFibre, pathBetween } from './fibre.ts';
import type { FieldPath } from './input-error.ts';
import type { Model, Position, Quantity, Receiver } from './schema.ts';
import { evenlySpaced } from './surface.ts';
import type { Station } from './traces.ts';

/** One station of a model, with the field that made it. */
export interface ExpandedReceiver {
  readonly network: string;
  readonly name: string;
  readonly at: Position;
  readonly field: FieldPath;
  readonly quantities: readonly Quantity[];
  readonly cable?: Station['cable'];
}

type ReceiverContext = Pick<Model, 'receivers' | 'terrain' | 'record'>;

export const RECEIVER_KINDS = ['at', 'line', 'grid', 'borehole', 'fibre'] as const;

export function stationCount(model: ReceiverContext, { line, grid, borehole, fibre }: Receiver): number {
  if (fibre) return layFibre(model, fibre).channelCount;
  return line?.count ?? borehole?.count ?? (grid ? grid.count[0] * grid.count[1] : 1);
}

export function positionsOf(model: ReceiverContext, { at, line, grid, borehole }: Partial<Receiver>): Position[] {
  if (line) return evenlySpaced([0, 1], line.count).map(pathBetween(model, line.from, line.to));
  if (borehole) {
    return evenlySpaced(borehole.depth, borehole.count).map((depth) => ({ x: borehole.x, y: borehole.y, depth }));
  }
  if (grid) {
    const xs = evenlySpaced(grid.x, grid.count[0]);
    return evenlySpaced(grid.y, grid.count[1]).flatMap((y) => xs.map((x) => ({ x, y, depth: grid.depth })));
  }
  return at ? [at] : [];
}

function numbered(prefix: string, index: number, largest: number): string {
  return prefix + String(index + 1).padStart(String(largest).length, '0');
}

/** Every station, in order. Those of a group are numbered from 01 and a fibre's from 0001, with more digits as needed. */
export function expandReceivers(model: ReceiverContext): ExpandedReceiver[] {
  return model.receivers.flatMap((receiver, index) => {
    const field = ['receivers', index, RECEIVER_KINDS.find((kind) => receiver[kind]) ?? 'at'];
    const { network, name, fibre, record } = receiver;
    if (fibre) {
      const quantities: Quantity[] = ['strainRate', ...(record ?? [])];
      const { channelCount, centreOf, pointAt } = layFibre(model, fibre);
      return Array.from({ length: channelCount }, (_, channel): ExpandedReceiver => {
        const cable = { name, distance: centreOf(channel) };
        const code = numbered(name, channel, Math.max(channelCount, 1000));
        return { network, name: code, at: pointAt(cable.distance), field, quantities, cable };
      });
    }
    const positions = positionsOf(model, receiver);
    return positions.map((at, number) => ({
      network,
      name: receiver.at ? name : numbered(name, number, Math.max(positions.length, 10)),
      at,
      field,
      quantities: record ?? model.record,
    }));
  });
}
