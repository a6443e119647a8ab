import { refuseAt } from '../../model/input-error.ts';
import type { Source } from '../../model/schema.ts';
import type { Instant } from '../../model/utc.ts';
import { quote, someOf } from '../../model/wording.ts';
import type { Coordinates, FilePoint } from '../file-places.ts';
import type { Shape } from '../specfem/source-blocks.ts';

/** A point source of a catalogue, in SI units and the model's axes. */
export interface EventSource extends FilePoint {
  readonly depth: number;
  /** Seconds from the event's origin time to the middle of this source. */
  readonly delay: number;
  /** 0 if it is not known. */
  readonly halfDuration: number;
  readonly strength: Pick<Source, 'tensor' | 'mechanism' | 'force'>;
  /** Of a force's history. A moment rises as a step. */
  readonly shape?: Shape;
}

export interface ListedEvent {
  readonly name: string;
  readonly time?: Instant;
  /** None if the file does not say enough to simulate it. `lack` then says what is missing. */
  readonly sources: readonly EventSource[];
  readonly lack?: string;
}

export interface EventFile {
  readonly format: string;
  readonly coordinates: Coordinates;
  /** True if depths count from sea level, and not from the ground. */
  readonly fromSeaLevel?: boolean;
  readonly events: readonly ListedEvent[];
  readonly notes: readonly string[];
}

export const SPHERICAL_COMPONENTS = ['Mrr', 'Mtt', 'Mpp', 'Mrt', 'Mrp', 'Mtp'] as const;

/** From a catalogue's axes, which are up (r), south (t) and east (p). Rounding keeps the digits that were typed. */
export function tensorOfSpherical(components: readonly number[], scale: number): NonNullable<Source['tensor']> {
  const [rr, tt, pp, rt, rp, tp] = components.map((value) => Number((value * scale).toPrecision(15)));
  return { xx: pp, yy: tt, zz: rr, xy: 0 - tp, xz: rp, yz: 0 - rt };
}

export function refuseLacking(events: readonly ListedEvent[]): never {
  const lacks = someOf(
    events.map(({ name, lack }) => `event ${quote(name)} ${lack}`),
    3,
  );
  const remedy = 'Get the event with its moment tensor, as from the Global CMT catalogue, or type in a mechanism.';
  return refuseAt(undefined, `Nothing can be simulated: ${lacks}.`, remedy);
}

/** The events that `wanted` names: by name, by number from 1, or all. It may be left out if there is only one. */
export function chooseEvents({ events }: EventFile, wanted: string | number | undefined): readonly ListedEvent[] {
  const usable = events.filter(({ lack }) => !lack);
  const word = String(wanted).toLowerCase();
  if (word === 'all' || (wanted === undefined && usable.length === 1)) return usable;
  const event = events.find(({ name }) => name.toLowerCase() === word) ?? events.find((_, n) => String(n + 1) === word);
  if (event) return event.lack ? refuseLacking([event]) : [event];
  const names = someOf(
    usable.map(({ name }) => quote(name)),
    10,
  );
  const message =
    wanted === undefined ? `The file has ${usable.length} events.` : `There is no event ${quote(String(wanted))}.`;
  return refuseAt(undefined, message, `Give event a name, a number from 1, or all. The names are ${names}.`);
}
