import { range } from 'd3-array';
import { balanceMesh } from '../../mesh/balance.ts';
import type { Basis } from '../../mesh/basis.ts';
import { elementCount, type Mesh } from '../../mesh/mesh.ts';
import { packMesh } from '../../mesh/model-mesh.ts';
import { type ErrorData, errorFrom, type Outcome } from '../../model/error-data.ts';
import type { Model } from '../../model/schema.ts';
import { type Backend, BackendError, DeviceLost } from '../backend-types.ts';
import type { WaveProblem } from '../executor.ts';
import type { Stiffnesses } from '../stability.ts';
import { Division } from './division.ts';
import type { Network } from './network.ts';
import { dealOut } from './portions.ts';
import { RanksStepper } from './ranks-stepper.ts';
import { weighElements } from './weights.ts';
import { type Answer, type Argument, createWorker, type OrderName, type Worker } from './worker.ts';

/** What the leader's process tells it. */
export interface LeaderHost {
  /** The machine of each rank. */
  readonly hosts: readonly string[];
  /** Another rank has been asked to stop. */
  readonly onStop?: () => void;
}

/**
 * Rank 0. It has the model, the corners of the whole mesh and the outputs, and orders every rank, itself among them, to
 * build and step one part. Orders are done one at a time, in turn.
 */
export class Leader {
  readonly size: number;
  readonly host: LeaderHost;
  readonly #network: Network;
  #worker?: Worker;
  #division?: Division;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(network: Network, host: LeaderHost) {
    this.#network = network;
    this.size = network.size;
    this.host = host;
  }

  /** Gives each rank its part of a mesh. They alone sample its media, and say what the time step needs to know of them. */
  async shareOut(model: Model, { mesh, basis }: { mesh: Mesh; basis: Basis }, backend: Backend): Promise<Stiffnesses> {
    const device = backend.info;
    const division = new Division(mesh, this.size, balanceMesh(mesh, this.size, weighElements(mesh, device)));
    this.#division = division;
    this.#worker = createWorker(this.#network, { open: () => Promise.resolve(backend) });
    const found = await this.askAll('take', (rank) => {
      const { mesh: part, borders } = division.cutOut(rank);
      return { device, mesh: packMesh(model, part), degree: basis.degree, borders };
    });
    await this.askAll('meet', () => undefined);
    const whole = { estimates: new Float64Array(elementCount(mesh)), laws: new Uint8Array(elementCount(mesh)) };
    found.forEach(({ estimates, laws }, rank) =>
      division.members[rank].forEach((element, at) => {
        whole.estimates[element] = estimates[at];
        whole.laws[element] = laws[at];
      }),
    );
    return whole;
  }

  /** For a problem on the mesh that was last shared out. */
  async prepare(problem: WaveProblem, variant: string | undefined): Promise<RanksStepper> {
    const division = this.#division as Division;
    const { portions, places, largestPushes } = dealOut(problem, division);
    const prepared = await this.askAll('prepare', (rank) => ({ portion: portions[rank], variant }));
    const ranks = prepared.map((own, rank) => ({
      ...own,
      places: places[rank],
      elements: division.members[rank].length,
    }));
    return new RanksStepper(this, problem, ranks, largestPushes);
  }

  /** Frees every rank's device memory, and forgets any failure. */
  async release(): Promise<void> {
    this.#queue = this.#queue.catch(() => undefined);
    if (this.#worker) await this.askAll('release', () => undefined);
    this.#worker = this.#division = undefined;
  }

  /** Lets the other ranks end. */
  async dismiss(): Promise<void> {
    await this.release();
    await Promise.all(range(1, this.size).map((rank) => this.#network.send(rank, undefined)));
  }

  askAll<Name extends OrderName>(name: Name, argumentFor: (rank: number) => Argument<Name>): Promise<Answer<Name>[]> {
    return this.#ask(range(this.size), name, argumentFor);
  }

  async askOne<Name extends OrderName>(rank: number, name: Name, argument: Argument<Name>): Promise<Answer<Name>> {
    return (await this.#ask([rank], name, () => argument))[0];
  }

  /** After a failure no order is given, since the ranks' fields can no longer be trusted. */
  #ask<Name extends OrderName>(
    ranks: readonly number[],
    name: Name,
    argumentFor: (rank: number) => Argument<Name>,
  ): Promise<Answer<Name>[]> {
    const network = this.#network;
    const gather = async (): Promise<Outcome<unknown>[]> => {
      const followers = ranks.filter((rank) => rank > 0);
      // One by one, so that only one copy of a large argument is held.
      for (const rank of followers) await network.send(rank, { name, argument: argumentFor(rank) });
      const own = ranks.includes(0) ? [await (this.#worker as Worker)({ name, argument: argumentFor(0) })] : [];
      return [...own, ...((await Promise.all(followers.map((rank) => network.receive(rank)))) as Outcome<unknown>[])];
    };
    const answers = this.#queue.then(async () => {
      const outcomes = await gather().catch((error) => network.abort(error));
      return outcomes.map((outcome, at) => {
        if ('error' in outcome) throw this.#failure(ranks[at], outcome.error);
        return outcome.value as Answer<Name>;
      });
    });
    this.#queue = answers;
    return answers;
  }

  #failure(rank: number, error: ErrorData): Error {
    const where = `Rank ${rank} of ${this.size}, on ${this.host.hosts[rank]}`;
    const problems = error.problems?.map((problem) => ({ ...problem, message: `${where}: ${problem.message}` }));
    if (problems) return errorFrom({ ...error, problems });
    return new (error.name === 'DeviceLost' ? DeviceLost : BackendError)(`${where}: ${error.message}`);
  }
}
