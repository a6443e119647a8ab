/** How a launcher started this process as one of several. */
export interface Launch {
  readonly size: number;
  /** The libraries that go with that launcher, to be tried in turn. */
  readonly libraries: readonly string[];
}

const OPEN_MPI = ['libmpi.so.40', 'libmpi.40.dylib'];
/** MPICH's names, which Intel MPI, MVAPICH and Cray MPICH share. */
const MPICH = ['libmpi.so.12', 'libmpich.so.12', 'libmpi_cray.so.12', 'libmpi.12.dylib'];

/** From the environment alone, so that a process by itself loads nothing. `LOBATTO_MPI` is `off`, or names the library. */
export function launchOf(env: NodeJS.ProcessEnv = process.env): Launch | undefined {
  // An allocation's own count of tasks is no sign: a batch script is one process, however many it may start.
  const size = Number(env.OMPI_COMM_WORLD_SIZE ?? env.PMI_SIZE ?? env.SLURM_STEP_NUM_TASKS);
  if (!(size > 1) || env.LOBATTO_MPI === 'off') return undefined;
  if (env.LOBATTO_MPI) return { size, libraries: [env.LOBATTO_MPI] };
  if (env.OMPI_COMM_WORLD_SIZE) return { size, libraries: OPEN_MPI };
  return { size, libraries: env.PMI_SIZE ? [...MPICH, ...OPEN_MPI] : [...OPEN_MPI, ...MPICH] };
}
