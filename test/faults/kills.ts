import { test } from 'vitest';
import { type Moments, seededMoments } from './moments.ts';
import { killWhileRunning } from './run-faults.ts';
import { killWhileMigrating, killWhileSaving } from './store-faults.ts';

const ACTIVITIES: Record<string, (kills: number, moments: Moments) => Promise<object>> = {
  saving: killWhileSaving,
  migrating: killWhileMigrating,
  running: (kills, moments) => killWhileRunning(kills, moments, 'anywhere'),
  checkpointing: (kills, moments) => killWhileRunning(kills, moments, 'at a checkpoint'),
};

/** Prints what the kills struck. `FAULT_SEED` gives other moments. */
export function testKills(kills: number) {
  test.for(Object.keys(ACTIVITIES))(`${kills} kills while %s lose nothing`, async (activity) => {
    const counts = await ACTIVITIES[activity](kills, seededMoments(Number(process.env.FAULT_SEED ?? 20261)));
    console.log(activity, JSON.stringify(counts));
  });
}
