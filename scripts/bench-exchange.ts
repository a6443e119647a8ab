// Run as two ranks by bench-ranks.ts: times an exchange of equal arrays, made as a step makes it.
import { median } from 'd3-array';
import { openMpi } from '../main/cli/mpi/binding.ts';
import { type Launch, launchOf } from '../main/cli/mpi/launch.ts';
import { MpiNetwork } from '../main/cli/mpi/mpi-network.ts';

const [ROUNDS, REPEATS, PATIENCE_SECONDS] = [7, 200, 60];

const mpi = openMpi((launchOf() as Launch).libraries);
const network = new MpiNetwork(mpi, PATIENCE_SECONDS);
for (const bytes of [8, 1e4, 1e5, 1e6, 1e7]) {
  const link = { rank: 1 - mpi.rank, outgoing: new Uint8Array(bytes).fill(1), incoming: new Uint8Array(bytes) };
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const began = performance.now();
    for (let repeat = 0; repeat < REPEATS; repeat++) await network.begin(0, [link]).finish();
    times.push((1000 * (performance.now() - began)) / REPEATS);
  }
  const microseconds = median(times) as number;
  const rate = (bytes / microseconds / 1000).toFixed(2);
  if (mpi.rank === 0) console.log(`exchange of ${bytes} B each way: ${microseconds.toFixed(1)} µs, ${rate} GB/s`);
}
mpi.finalize();
