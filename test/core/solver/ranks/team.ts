import { range } from 'd3-array';
import type { Backend } from '../../../../core/solver/backend.ts';
import { Leader } from '../../../../core/solver/ranks/leader.ts';
import type { Network } from '../../../../core/solver/ranks/network.ts';
import { follow } from '../../../../core/solver/ranks/worker.ts';

/** Ranks in one process. What is sent lands only when its transfer is finished, as it may under MPI. */
function networks(size: number): Network[] {
  const boxes = new Map<string, { letters: PromiseWithResolvers<unknown>[]; sent: number; taken: number }>();
  function letter(key: string, turn: 'sent' | 'taken') {
    const box = boxes.get(key) ?? { letters: [], sent: 0, taken: 0 };
    boxes.set(key, box);
    return (box.letters[box[turn]++] ??= Promise.withResolvers());
  }
  const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
    new Uint8Array(buffer, byteOffset, byteLength);
  return range(size).map((own) => ({
    rank: own,
    size,
    send: async (rank, message) => letter(`${own} ${rank}`, 'sent').resolve(structuredClone(message)),
    receive: (rank) => letter(`${rank} ${own}`, 'taken').promise,
    begin(channel, links) {
      for (const { rank, outgoing } of links)
        letter(`${own} ${rank} ${channel}`, 'sent').resolve(bytesOf(outgoing).slice());
      const arriving = links.map(({ rank }) => letter(`${rank} ${own} ${channel}`, 'taken').promise);
      return {
        poll() {},
        finish: async () =>
          (await Promise.all(arriving)).forEach((bytes, at) => bytesOf(links[at].incoming).set(bytes as Uint8Array)),
      };
    },
    abort(error) {
      throw error;
    },
  }));
}

/** Lends a leader whose followers have these backends, and sees that they all end. */
export async function withTeam<Result>(
  followers: readonly Backend[],
  use: (leader: Leader) => Promise<Result>,
): Promise<Result> {
  const [first, ...others] = networks(followers.length + 1);
  const following = others.map((network, at) => follow(network, { open: async () => followers[at] }));
  const leader = new Leader(first, { hosts: range(first.size).map((rank) => `node${rank}`) });
  try {
    return await use(leader);
  } finally {
    await leader.dismiss();
    await Promise.all(following);
  }
}
