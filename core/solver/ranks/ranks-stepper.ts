import { max, sum } from 'd3-array';
import type { Samples } from '../../model/traces.ts';
import type { Vec3 } from '../../model/vector.ts';
import { type Batch, type FieldExtremes, READING_LENGTH, type Stepper, type WaveProblem } from '../executor.ts';
import { combineExtremes } from '../growth.ts';
import type { RankSetup } from '../run-types.ts';
import type { StateRegion } from '../state.ts';
import { FRAME_CHANNELS, type PackedField } from '../views.ts';
import type { Leader } from './leader.ts';
import type { Places } from './portions.ts';
import type { Prepared } from './worker.ts';

/** Of all the ranks' readings, or amplitudes, in one batch. */
const MOST_BATCH_VALUES = 2 ** 22;

type Rank = Prepared & { readonly places: Places; readonly elements: number };

/** Puts a rank's items of `width` values at their places among the whole. */
function scatter(own: Samples, places: Uint32Array, whole: Samples, width: number = 1): void {
  let from = 0;
  for (const place of places) for (let to = width * place; to < width * (place + 1); to++) whole[to] = own[from++];
}

/** One set of a frame's points, on the scales of the rank that has each channel's largest. */
function mergeFields(fields: readonly PackedField[], places: readonly Uint32Array[]): PackedField {
  const count = sum(places, ({ length }) => length);
  const values = new Int16Array(FRAME_CHANNELS.length * count);
  const scales = FRAME_CHANNELS.map((_, channel) => {
    const scale = max(fields, (field) => field.scales[channel]) ?? 0;
    fields.forEach((field, rank) => {
      const [own, ratio] = [places[rank], field.scales[channel] / scale];
      for (let at = 0; at < own.length; at++)
        values[channel * count + own[at]] = Math.round(ratio * field.values[channel * own.length + at]);
    });
    return scale;
  });
  return { scales, values };
}

/** The ranks' executors as one, so that a run's loop, outputs and checkpoints are those of any other. */
export class RanksStepper implements Stepper {
  stepsDone: number = 0;
  readonly largestPushes: Float64Array;
  readonly probeUnits: Float64Array;
  readonly deviceBytes: number;
  readonly longestBatch: number;
  readonly state: readonly StateRegion[];
  readonly setups: readonly RankSetup[];
  readonly #leader: Leader;
  readonly #problem: WaveProblem;
  readonly #places: readonly Places[];

  constructor(leader: Leader, problem: WaveProblem, ranks: readonly Rank[], largestPushes: Float64Array) {
    this.#leader = leader;
    this.#problem = problem;
    this.#places = ranks.map(({ places }) => places);
    this.largestPushes = largestPushes;
    this.probeUnits = new Float64Array(problem.probes.length);
    for (const { probeUnits, places } of ranks) scatter(probeUnits, places.probes, this.probeUnits);
    this.deviceBytes = sum(ranks, ({ deviceBytes }) => deviceBytes);
    const fitting = Math.ceil(MOST_BATCH_VALUES / Math.max(READING_LENGTH * problem.probes.length, problem.histories));
    this.longestBatch = Math.min(fitting, ...ranks.map(({ longestBatch }) => longestBatch));
    this.state = ranks.flatMap(({ regions }, rank) =>
      regions.map((size, region): StateRegion => ({
        bytes: size,
        read: (offset, bytes) => leader.askOne(rank, 'readState', { region, offset, bytes }),
        write: (offset, piece) => leader.askOne(rank, 'writeState', { region, offset, piece }),
      })),
    );
    this.setups = ranks.map(({ adapter, elements, deviceBytes }, rank) => ({
      host: leader.host.hosts[rank],
      adapter,
      elements,
      deviceBytes,
    }));
  }

  async advance(steps: number, amplitudes: Float64Array): Promise<Batch> {
    const [{ histories, probes }, first] = [this.#problem, this.stepsDone];
    this.stepsDone += steps;
    const batches = await this.#leader.askAll('advance', (rank) => {
      const own = this.#places[rank].histories;
      const picked = new Float64Array(steps * own.length).map(
        (_, at) => amplitudes[Math.floor(at / own.length) * histories + own[at % own.length]],
      );
      return { first, steps, amplitudes: picked };
    });
    if (batches.some(({ stops }) => stops)) this.#leader.host.onStop?.();
    const Readings = batches[0].readings instanceof Float32Array ? Float32Array : Float64Array;
    const readings = new Readings(steps * READING_LENGTH * probes.length);
    batches.forEach((batch, rank) =>
      scatter(batch.readings, this.#places[rank].probes, readings, READING_LENGTH * steps),
    );
    // The ranks' partitions are numbered by turns.
    const extremes = batches.map(({ extremes: own }, rank) => ({
      ...own,
      partition: own.partition * batches.length + rank,
    }));
    return { readings, extremes: combineExtremes(extremes) };
  }

  positionOf(extremes: FieldExtremes): Promise<Vec3> {
    const [{ size }, { partition }] = [this.#leader, extremes];
    return this.#leader.askOne(partition % size, 'positionOf', {
      ...extremes,
      partition: Math.floor(partition / size),
    });
  }

  async readFrame(): Promise<PackedField[]> {
    const frames = await this.#leader.askAll('readFrame', () => undefined);
    return frames[0].map((_, set) =>
      mergeFields(
        frames.map((fields) => fields[set]),
        this.#places.map(({ framePoints }) => framePoints[set]),
      ),
    );
  }

  async readPeaks(): ReturnType<Stepper['readPeaks']> {
    const count = this.#problem.views?.peakPoints.elements.length ?? 0;
    const whole = { velocity: new Float32Array(count), acceleration: new Float32Array(count) };
    (await this.#leader.askAll('readPeaks', () => undefined)).forEach((own, rank) => {
      scatter(own.velocity, this.#places[rank].peakPoints, whole.velocity);
      scatter(own.acceleration, this.#places[rank].peakPoints, whole.acceleration);
    });
    return whole;
  }

  /** Only the precision lab asks, in one process. A sum over ranks would count the seams' points again and again. */
  readEnergy(): Promise<number> {
    return Promise.reject(new TypeError('Energy is not tracked across ranks.'));
  }
}
