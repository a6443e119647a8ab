// One process's part in an MPI job: joining it, leading or following, and leaving.
import { range } from 'd3-array';
import { InputError } from '../../../core/model/input-error.ts';
import { type Backend, BackendError } from '../../../core/solver/backend.ts';
import { Leader } from '../../../core/solver/ranks/leader.ts';
import type { Network } from '../../../core/solver/ranks/network.ts';
import { follow } from '../../../core/solver/ranks/worker.ts';
import type { DeviceInfo } from '../../../core/solver/run-types.ts';
import { cancel, cancelOnSignal, CANCELLED } from '../cancel.ts';
import { takeCard } from '../dawn.ts';
import { chooseBackend, openDevice } from '../device.ts';
import { openMpi } from './binding.ts';
import type { Launch } from './launch.ts';
import { MpiNetwork } from './mpi-network.ts';
import { type Seat, seatsOf, type Whereabouts, whereabouts } from './seats.ts';

const DEFAULT_PATIENCE_SECONDS = 600;

function patienceSeconds(): number {
  const text = process.env.LOBATTO_MPI_TIMEOUT;
  const seconds = text ? Number(text) : DEFAULT_PATIENCE_SECONDS;
  if (seconds > 0) return seconds;
  throw new InputError({ message: `LOBATTO_MPI_TIMEOUT is "${text}".`, remedy: 'Give a number of seconds above 0.' });
}

/** Rank 0 calls `lead`, and the others do its orders until that settles. `threads` are those asked for. */
export async function joinJob(
  launch: Launch,
  threads: number | undefined,
  lead: (leader: Leader, threads: number) => Promise<void>,
): Promise<void> {
  const patience = patienceSeconds();
  const mpi = openMpi(launch.libraries);
  try {
    if (mpi.size !== launch.size) {
      throw new BackendError(
        `${launch.size} processes were started, but the MPI library joined this one to ${mpi.size - 1} others. ` +
          'Use the launcher that belongs to it, or srun --mpi=pmix. For separate runs, set LOBATTO_MPI=off.',
      );
    }
    const network = new MpiNetwork(mpi, patience);
    const { seat, hosts } = await takeSeat(network);
    takeCard(seat.localRank);
    if (network.rank > 0) return await serve(network, threads ?? seat.threads).catch((error) => network.abort(error));
    const leader = new Leader(network, { hosts, onStop: cancel });
    await lead(leader, threads ?? seat.threads).finally(() => leader.dismiss());
  } finally {
    mpi.finalize();
  }
}

/** Only the leader learns the hosts. */
async function takeSeat(network: Network): Promise<{ seat: Seat; hosts: string[] }> {
  if (network.rank > 0) {
    await network.send(0, whereabouts());
    return { seat: (await network.receive(0)) as Seat, hosts: [] };
  }
  const [others, all] = [range(1, network.size), [whereabouts()]];
  for (const rank of others) all.push((await network.receive(rank)) as Whereabouts);
  const seats = seatsOf(all);
  for (const rank of others) await network.send(rank, seats[rank]);
  return { seat: seats[0], hosts: all.map(({ host }) => host) };
}

async function serve(network: Network, threads: number): Promise<void> {
  let opened: Backend | undefined;
  // Afresh for each run, since the last may have lost its device.
  async function open({ backend, precision, hardware, adapter }: DeviceInfo): Promise<Backend> {
    opened?.dispose();
    opened = await openDevice(chooseBackend({ backend, precision, threads }));
    if (hardware && !opened.info.hardware) {
      throw new BackendError(
        `It has only ${opened.info.adapter}, where rank 0 has ${adapter}. Give every rank a GPU, or use --backend cpu.`,
      );
    }
    return opened.inPrecision(precision);
  }
  cancelOnSignal({ quietly: true });
  await follow(network, { open, signal: CANCELLED });
  opened?.dispose();
}
