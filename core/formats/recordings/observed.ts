import type { Quantity } from '../../model/schema.ts';
import { type Instant, instantAt, instantText } from '../../model/utc.ts';
import type { Vec3 } from '../../model/vector.ts';
import { figure, someOf } from '../../model/wording.ts';
import type { TimedValues } from '../../signal/agreement.ts';
import { bestSourceOf } from '../../signal/calculus.ts';
import type { Filter } from '../../signal/filter.ts';
import type { ExportedRun } from '../exported-run.ts';
import { sitesOf } from '../seismic/sites.ts';
import { groundMotion, type Motion } from './ground-motion.ts';
import { bestInstrument, describeChannel, type RecordedChannel, weightsFor } from './instruments.ts';
import type { Recordings } from './recording-file.ts';
import { endOf } from './segment.ts';

export const SENSED: readonly Quantity[] = ['displacement', 'velocity', 'acceleration', 'pressure'];
const MOST_NAMED = 12;
const MOST_REMEMBERED = 12;

/** Says which channels some traces were made from, and how far they can be trusted. */
export function describeInstrument(
  channels: readonly RecordedChannel[],
  traces: readonly (TimedValues | undefined)[],
): string {
  const [{ inCounts, response }] = channels;
  const state = inCounts
    ? 'in counts, since no response is known'
    : response.shape
      ? 'response removed'
      : 'scaled by its gain alone';
  const longest = Math.max(
    0,
    ...traces.map((trace) => trace?.gaps?.reduce((sum, [start, end]) => sum + end - start, 0) ?? 0),
  );
  const gaps = longest > 0 ? `; ${figure(longest)} s of gaps are bridged, and left out of the measures` : '';
  return `${channels.map(({ id }, n) => (n === 0 ? id : id.slice(-3))).join(', ')}: ${state}${gaps}.`;
}

/** Recordings laid on a run's stations and clock. A trace is corrected when it is asked for. */
export class Observed {
  /** What could not be used, and why. */
  readonly notes: readonly string[];
  readonly #run: ExportedRun;
  readonly #origin: Instant;
  readonly #channels = new Map<number, RecordedChannel[]>();
  readonly #norths: readonly number[];
  readonly #motions = new Map<string, Motion>();

  constructor(run: ExportedRun, { segments, sensors }: Recordings) {
    const { start, interval, sampleCount, stations } = run.traces;
    this.#run = run;
    this.#origin = instantAt(run.model, 0);
    this.#norths = sitesOf(run).stations.map(({ north }) => north);
    const [from, to] = [start, start + (sampleCount - 1) * interval].map((seconds) => instantAt(run.model, seconds));
    const named = Map.groupBy(stations.keys(), (index) => stations[index].name.toUpperCase());
    const epochs = Map.groupBy(sensors, ({ id }) => id);
    const [strangers, untimely, unturned]: string[][] = [[], [], []];
    for (const [id, all] of Map.groupBy(segments, ({ codes }) => codes.join('.'))) {
      const [network, name] = all[0].codes.map((code) => code.toUpperCase());
      // SAC files often have no network, and a typed receiver has XX.
      const namesakes = named.get(name) ?? [];
      const station =
        namesakes.find((index) => stations[index].network.toUpperCase() === network) ??
        namesakes.find((index) => !network || stations[index].network === 'XX');
      const near = all
        .filter((segment) => segment.start < to + (to - from) && endOf(segment) > from - (to - from))
        .sort((a, b) => a.start - b.start);
      if (station === undefined) strangers.push(`${network}.${name}`);
      else if (!near.some((segment) => segment.start < to && endOf(segment) > from))
        untimely.push(`${id} from ${instantText(all[0].start)}`);
      else {
        const channel = describeChannel(near, epochs.get(id) ?? [], from);
        if (!SENSED.includes(channel.response.quantity)) continue;
        if (channel.direction) this.#channels.set(station, [...(this.#channels.get(station) ?? []), channel]);
        else unturned.push(id);
      }
    }
    const complaints: [string, string[]][] = [
      ['The run has no receiver for', strangers],
      [`The run, from ${instantText(from)} by its originTime, shares no time with`, untimely],
      ['StationXML is needed to tell the direction of', unturned],
    ];
    this.notes = complaints.flatMap(([lead, names]) =>
      names.length > 0 ? `${lead} ${someOf([...new Set(names)], MOST_NAMED)}.` : [],
    );
  }

  /** The channels from which a station's quantity is made, if it has any. */
  instrumentAt(station: number, quantity: Quantity): readonly RecordedChannel[] | undefined {
    const channels = this.#channels.get(station)?.filter(({ response }) => bestSourceOf(quantity, [response.quantity]));
    return channels && bestInstrument(channels, quantity);
  }

  /** Along a direction given in the run's east, north and up, over as much of the run as was recorded. Undefined if the components do not give it. */
  trace(
    station: number,
    quantity: Quantity,
    [east, north, up]: Vec3,
    filter: Filter | undefined,
  ): TimedValues | undefined {
    const { start, interval, sampleCount } = this.#run.traces;
    const channels = this.instrumentAt(station, quantity) ?? [];
    const turn = (this.#norths[station] * Math.PI) / 180;
    const wanted: Vec3 = [
      east * Math.cos(turn) + north * Math.sin(turn),
      north * Math.cos(turn) - east * Math.sin(turn),
      up,
    ];
    const weights = weightsFor(
      channels.map(({ direction = [0, 0, 0] }) => direction),
      quantity === 'pressure' ? [0, 0, 1] : wanted,
    );
    if (!weights) return undefined;
    const parts = channels.flatMap((channel, n) =>
      weights[n] ? { weight: weights[n], ...this.#motionOf(channel, quantity) } : [],
    );
    const first = Math.max(...parts.map(({ firstSample }) => firstSample));
    const end = Math.min(...parts.map(({ firstSample, values }) => firstSample + values.length));
    const [from, to] = [Math.max(first, 0), Math.min(end, sampleCount)];
    if (to - from < 2) return undefined;
    const sum = new Float64Array(end - first).map((_, n) =>
      parts.reduce((total, part) => total + part.weight * part.values[first + n - part.firstSample], 0),
    );
    const gaps = parts
      .flatMap((part) => part.gaps)
      .filter((gap) => gap[1] > start + from * interval && gap[0] < start + to * interval);
    return {
      start: start + from * interval,
      interval,
      values: (filter?.(sum) ?? sum).slice(from - first, to - first),
      gaps,
    };
  }

  #motionOf(channel: RecordedChannel, quantity: Quantity): Motion {
    const key = `${channel.id} ${quantity}`;
    const motion =
      this.#motions.get(key) ??
      groundMotion(channel, quantity, this.#run.traces, this.#origin, this.#run.model.frequency);
    if (this.#motions.size > MOST_REMEMBERED) this.#motions.clear();
    this.#motions.set(key, motion);
    return motion;
  }
}
