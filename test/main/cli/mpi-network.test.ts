import { expect, test } from 'vitest';
import type { Mpi } from '../../../main/cli/mpi/binding.ts';
import { MpiNetwork } from '../../../main/cli/mpi/mpi-network.ts';

test('a large transfer that moves only while it is polled is not put to sleep between its fragments', async () => {
  let [turns, fragments] = [0, 2000];
  const countTurns = (): void => {
    turns++;
    if (fragments > 0) setImmediate(countTurns);
  };
  setImmediate(countTurns);
  // The other rank comes late: only when this one has begun to nap.
  const mpi = { rank: 0, size: 2, start: () => () => turns > 0 && --fragments === 0 } as unknown as Mpi;
  const bytes = new Uint8Array(2e7);
  await new MpiNetwork(mpi, 60).begin(0, [{ rank: 1, outgoing: bytes, incoming: bytes }]).finish();
  expect(fragments).toBe(0);
  expect(turns).toBeLessThan(200);
});
