import { MOTIONS, QUANTITIES, type Quantity } from '../model/schema.ts';
import { quantitiesAt, type TraceHeader } from '../model/traces.ts';
import { bestSourceOf } from '../signal/calculus.ts';

/** What a station's traces of a quantity are made from, if it has any. One motion gives the others. */
export function sourceAt(traces: TraceHeader, station: number, quantity: Quantity): Quantity | undefined {
  const recorded = quantitiesAt(traces, station);
  if (recorded.includes(quantity)) return quantity;
  return MOTIONS.some((motion) => motion === quantity) ? bestSourceOf(quantity, recorded) : undefined;
}

export function stationsWith(traces: TraceHeader, quantity: Quantity): number[] {
  return [...traces.stations.keys()].filter((station) => sourceAt(traces, station, quantity));
}

/** Those that some station can show. */
export function quantitiesOn(traces: TraceHeader): Quantity[] {
  return QUANTITIES.filter((quantity) => traces.stations.some((_, station) => sourceAt(traces, station, quantity)));
}

/** The wanted quantity if the station has it, and otherwise its own. */
export function quantityAt(traces: TraceHeader, station: number, wanted: Quantity | undefined): Quantity {
  if (traces.stations.length === 0) return 'velocity';
  if (wanted && sourceAt(traces, station, wanted)) return wanted;
  const [first] = quantitiesAt(traces, station);
  return first === 'strainRate' ? first : (sourceAt(traces, station, 'velocity') ?? first);
}
