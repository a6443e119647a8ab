// Which of a machine's cards and cores each rank takes.
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, hostname } from 'node:os';

/** Where a rank runs. */
export interface Whereabouts {
  readonly host: string;
  /** How many cores it may use, and which, where the system says. */
  readonly cores: number;
  readonly coreList?: string;
}

export interface Seat {
  /** Its place among the ranks on its machine. */
  readonly localRank: number;
  readonly threads: number;
}

const STATUS = '/proc/self/status';

export function whereabouts(): Whereabouts {
  const status = existsSync(STATUS) ? readFileSync(STATUS, 'utf8') : '';
  return { host: hostname(), cores: availableParallelism(), coreList: /^Cpus_allowed_list:\s*(.*)/m.exec(status)?.[1] };
}

/** Ranks that were given the same cores divide them. */
export function seatsOf(ranks: readonly Whereabouts[]): Seat[] {
  return ranks.map(({ host, cores, coreList }, rank) => {
    const sharing = ranks.filter((other) => other.host === host && other.coreList === coreList);
    return {
      localRank: ranks.slice(0, rank).filter((other) => other.host === host).length,
      threads: Math.max(1, Math.floor(cores / sharing.length)),
    };
  });
}
