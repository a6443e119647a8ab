import type { TableStation } from '../../../../core/formats/station-table.ts';
import type { Position } from '../../../../core/model/schema.ts';
import { textAt } from '../document/raw.ts';

export interface PastedReceiver {
  readonly network?: string;
  readonly name: string;
  readonly at: Position;
}

export function codeOf(receiver: unknown): string {
  return `${textAt(receiver, ['network']) || 'XX'}.${textAt(receiver, ['name'])}`;
}

/** Stations without names get free ones. `clashes` are the codes that the model has already. */
export function pastedReceivers(
  stations: readonly TableStation[],
  existing: readonly unknown[],
  grounded: boolean,
): { receivers: PastedReceiver[]; clashes: string[] } {
  const taken = new Set(existing.map((receiver) => codeOf(receiver).toUpperCase()));
  const isTaken = (receiver: object): boolean => taken.has(codeOf(receiver).toUpperCase());
  const digits = String(stations.length).length;
  let number = 0;
  const freeName = (network: string | undefined): string => {
    for (;;) {
      const name = `R${String(++number).padStart(digits, '0')}`;
      if (!isTaken({ network, name })) return name;
    }
  };
  const receivers = stations.map(({ network, name = freeName(network), at }) => ({
    ...(network && { network }),
    name,
    at: grounded && at.z !== undefined ? { x: at.x, y: at.y, depth: 0 } : at,
  }));
  return { receivers, clashes: receivers.filter(isTaken).map(codeOf) };
}
