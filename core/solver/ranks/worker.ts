import { type Basis, createBasis } from '../../mesh/basis.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { type PackedMesh, unpackMesh } from '../../mesh/model-mesh.ts';
import { type Outcome, outcomeOf } from '../../model/error-data.ts';
import type { Vec3 } from '../../model/vector.ts';
import type { Backend } from '../backend-types.ts';
import type { Batch, Executor, FieldExtremes } from '../executor.ts';
import type { DeviceInfo } from '../run-types.ts';
import { type Stiffnesses, stiffnessesOf } from '../stability.ts';
import type { PackedField } from '../views.ts';
import type { Network } from './network.ts';
import type { Portion } from './portions.ts';
import { sitOut, type SurveyedSeam } from './seam.ts';
import { findForeignPoints } from './share.ts';
import { type Border, surveySeams } from './survey.ts';

/** What a rank's process gives its worker. */
export interface RankHost {
  /** A device of the same kind and precision as the leader's. It stays the host's to dispose of. */
  open(wanted: DeviceInfo): Promise<Backend>;
  /** Aborting asks the leader to cancel the run. */
  readonly signal?: AbortSignal;
}

interface Assignment {
  readonly device: DeviceInfo;
  readonly mesh: PackedMesh;
  readonly degree: number;
  readonly borders: readonly Border[];
}

export type Prepared = Pick<Executor, 'probeUnits' | 'deviceBytes' | 'longestBatch'> & {
  readonly adapter: string;
  /** The sizes of the state's regions. */
  readonly regions: readonly number[];
};

/** Does the leader's orders on one rank's part of the mesh. Each takes one argument of plain data. */
class Orders {
  backend?: Backend;
  readonly #network: Network;
  readonly #host: RankHost;
  #part!: { readonly mesh: Mesh; readonly basis: Basis; readonly borders: readonly Border[] };
  #seams: readonly SurveyedSeam[] = [];
  #current?: Executor;
  #state: Executor['state'] = [];

  constructor(network: Network, host: RankHost) {
    this.#network = network;
    this.#host = host;
  }

  get #executor(): Executor {
    return this.#current as Executor;
  }

  async take({ device, mesh, degree, borders }: Assignment): Promise<Stiffnesses> {
    this.release();
    this.backend = undefined;
    this.backend = await this.#host.open(device);
    this.#part = { mesh: unpackMesh(mesh), basis: createBasis(degree), borders };
    return stiffnessesOf(this.#part.mesh, this.#part.basis);
  }

  async meet(): Promise<void> {
    const { mesh, basis, borders } = this.#part;
    this.#seams = await surveySeams(this.#network, mesh, basis, borders).catch((error) => this.#network.abort(error));
  }

  async prepare({ portion, variant }: { portion: Portion; variant?: string }): Promise<Prepared> {
    const [{ mesh, basis }, seams, backend] = [this.#part, this.#seams, this.backend as Backend];
    const { foreignCorners, share, ...rest } = portion;
    const foreignPoints = findForeignPoints(mesh, basis, seams, share.loads, foreignCorners);
    const problem = { ...rest, mesh, basis, loads: [], share: { ...share, seams, foreignPoints } };
    const { probeUnits, deviceBytes, longestBatch, state } = (this.#current = await backend.createExecutor(
      problem,
      variant,
    ));
    this.#state = state;
    const regions = state.map(({ bytes }) => bytes);
    return { adapter: backend.info.adapter, probeUnits, deviceBytes, longestBatch, regions };
  }

  async advance(batch: {
    first: number;
    steps: number;
    amplitudes: Float64Array;
  }): Promise<Batch & { stops: boolean }> {
    const seams = this.#seams.map(({ seam }) => seam);
    const due = seams.map(({ rounds }) => rounds + batch.steps);
    try {
      this.#executor.stepsDone = batch.first;
      const { readings, extremes } = await this.#executor.advance(batch.steps, batch.amplitudes);
      // A view would take all its buffer with it.
      return { readings: readings.slice(), extremes, stops: this.#host.signal?.aborted ?? false };
    } finally {
      await sitOut(seams, due).catch((error) => this.#network.abort(error));
    }
  }

  positionOf(extremes: FieldExtremes): Promise<Vec3> {
    return this.#executor.positionOf(extremes);
  }

  readFrame(): Promise<PackedField[]> {
    return this.#executor.readFrame();
  }

  readPeaks(): ReturnType<Executor['readPeaks']> {
    return this.#executor.readPeaks();
  }

  readState({ region, offset, bytes }: { region: number; offset: number; bytes: number }): Promise<Uint8Array> {
    return this.#state[region].read(offset, bytes);
  }

  async writeState({ region, offset, piece }: { region: number; offset: number; piece: Uint8Array }): Promise<void> {
    await this.#state[region].write(offset, piece);
  }

  release(): void {
    this.#current?.dispose();
    this.#current = undefined;
    this.#state = [];
  }
}

export type OrderName = Exclude<keyof Orders, 'backend'>;
export type Argument<Name extends OrderName> = Parameters<Orders[Name]>[0];
export type Answer<Name extends OrderName> = Awaited<ReturnType<Orders[Name]>>;

export interface Order {
  readonly name: OrderName;
  readonly argument: unknown;
}

export type Worker = (order: Order) => Promise<Outcome<unknown>>;

/** Whatever goes wrong with an order is its answer. */
export function createWorker(network: Network, host: RankHost): Worker {
  const orders = new Orders(network, host);
  return ({ name, argument }) =>
    outcomeOf(async () => {
      try {
        return await (orders[name] as (given: unknown) => unknown)(argument);
      } catch (error) {
        throw (await orders.backend?.loss?.()) ?? error;
      }
    });
}

/** The whole life of every rank but the leader. It ends when it is sent no order. */
export async function follow(network: Network, host: RankHost): Promise<void> {
  const worker = createWorker(network, host);
  for (let order; (order = (await network.receive(0)) as Order | undefined);)
    await network.send(0, await worker(order));
}
