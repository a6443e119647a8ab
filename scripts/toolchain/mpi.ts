import { IS_ROOT_USER, requireAptPackages } from './system.ts';

/** Debian's packages, and the words that start ranks on this machine alone, however few its cores. */
const LAUNCHERS = {
  'Open MPI': {
    packages: ['openmpi-bin'],
    command: [
      ...['mpirun.openmpi', '--oversubscribe', '--bind-to', 'none', '--mca', 'btl', 'self,vader'],
      ...(IS_ROOT_USER ? ['--allow-run-as-root'] : []),
    ],
  },
  MPICH: { packages: ['mpich'], command: ['mpirun.mpich'] },
} as const;

export type MpiFamily = keyof typeof LAUNCHERS;

/** A launcher's command, to be followed by `-n`. Throws `Unavailable`. */
export async function provideMpi(family: MpiFamily): Promise<readonly string[]> {
  await requireAptPackages(LAUNCHERS[family].packages);
  return LAUNCHERS[family].command;
}
