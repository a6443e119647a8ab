// The nine calls of the system's MPI that Lobatto makes, through koffi, with nothing to compile.
import { createRequire } from 'node:module';
import { BackendError } from '../../../core/solver/backend-types.ts';

/** What is used of koffi, which is optional and so may have no types here. */
interface Koffi {
  load(name: string, options: { global: boolean }): Library;
  address(value: unknown): bigint;
}

interface Library {
  func(name: string, result: string, parameters: readonly string[]): (...values: unknown[]) => number;
  symbol(name: string): unknown;
}

/** Where the two families differ: Open MPI's handles are pointers, and MPICH's are numbers fixed by its ABI. */
interface Abi {
  readonly handle: 'intptr_t' | 'int';
  readonly world: bigint | number;
  readonly byte: bigint | number;
  readonly noStatuses: number;
}

const MPICH: Abi = { handle: 'int', world: 0x44000000, byte: 0x4c00010d, noStatuses: 1 };
/** MPI_THREAD_FUNNELED: there are other threads, and only this one calls. */
const FUNNELED = 1;

export interface Operation {
  /** A confirmed send ends only once its receive has begun. */
  readonly kind: 'send' | 'confirmedSend' | 'receive';
  readonly rank: number;
  readonly tag: number;
  /** Under 2 GiB. */
  readonly bytes: ArrayBufferView;
}

/** MPI itself ends the job on any error, so no call has a result to check. */
export interface Mpi {
  readonly rank: number;
  readonly size: number;
  /** Gives a test of whether all have ended. It holds their memory, and they may move on only while it is called. */
  start(operations: readonly Operation[]): () => boolean;
  abort(status: number): void;
  finalize(): void;
}

function loadKoffi(): Koffi {
  try {
    return createRequire(import.meta.url)('koffi') as Koffi;
  } catch (error) {
    const message = 'MPI is reached through the optional package koffi, which could not be loaded.';
    throw new BackendError(`${message} Run npm install again, without --omit=optional.`, { cause: error });
  }
}

function loadLibrary(koffi: Koffi, names: readonly string[]): Library {
  const failures: string[] = [];
  for (const name of names) {
    try {
      // Open MPI's plug-ins expect its symbols to be global.
      const library = koffi.load(name, { global: true });
      library.symbol('MPI_Init_thread');
      return library;
    } catch (error) {
      failures.push(`${name}: ${(error as Error).message}`);
    }
  }
  throw new BackendError(
    `No MPI library could be loaded (${failures[0]}). Load the launcher's own module, or set LOBATTO_MPI to the path of its libmpi.`,
  );
}

function abiOf(koffi: Koffi, library: Library): Abi {
  try {
    const [world, byte] = ['ompi_mpi_comm_world', 'ompi_mpi_byte'].map((name) => koffi.address(library.symbol(name)));
    return { handle: 'intptr_t', world, byte, noStatuses: 0 };
  } catch {
    return MPICH;
  }
}

/** Loads the first of these libraries that the system has, and joins the job. */
export function openMpi(libraries: readonly string[]): Mpi {
  const koffi = loadKoffi();
  const library = loadLibrary(koffi, libraries);
  const { handle, world, byte, noStatuses } = abiOf(koffi, library);
  const call = (name: string, ...parameters: string[]): ((...values: unknown[]) => number) =>
    library.func(`MPI_${name}`, 'int', parameters);
  const [send, confirmedSend, receive] = ['Isend', 'Issend', 'Irecv'].map((name) =>
    call(name, 'uintptr_t', 'int', handle, 'int', 'int', handle, 'void *'),
  );
  const testAll = call('Testall', 'int', 'void *', 'void *', 'uintptr_t');

  const answer = new Int32Array(new ArrayBuffer(4));
  call('Init_thread', 'void *', 'void *', 'int', 'void *')(null, null, FUNNELED, answer);
  const [rank, size] = ['Comm_rank', 'Comm_size'].map((name) => {
    call(name, handle, 'void *')(world, answer);
    return answer[0];
  });
  return {
    rank,
    size,
    start(operations): () => boolean {
      const requests = new (handle === 'int' ? Int32Array : BigInt64Array)(operations.length);
      operations.forEach(({ kind, rank: other, tag, bytes }, at) => {
        // By way of the buffer, which never moves. A small typed array by itself lies in the collected heap.
        const address = bytes.byteLength && koffi.address(bytes.buffer) + BigInt(bytes.byteOffset);
        const begin = { send, confirmedSend, receive }[kind];
        begin(address, bytes.byteLength, byte, other, tag, world, requests.subarray(at));
      });
      return () => {
        testAll(operations.length, requests, answer, noStatuses);
        return answer[0] !== 0;
      };
    },
    abort: (status) => void call('Abort', handle, 'int')(world, status),
    finalize: () => void call('Finalize')(),
  };
}
