import { liveFrames } from '../state/main-process.ts';
import type { OpenRun } from '../state/open-run.svelte.ts';

const LEAST_GAP_MS = 50;

/** Shows a run's frames as they are made, asking for each only once the last is drawn. Gives a function that stops. */
export function followLive(run: OpenRun): () => void {
  let following = true;
  const follow = async (): Promise<void> => {
    while (following) {
      const { runId, frame } = await liveFrames.next();
      if (runId === run.id) run.live = frame;
      // A hidden window gets no animation frames, and so asks for nothing.
      await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve, LEAST_GAP_MS));
    }
  };
  void follow();
  return () => (following = false);
}
