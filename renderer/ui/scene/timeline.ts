import { errorData } from '../../../core/model/error-data.ts';
import type { Frame, FrameLayout } from '../../../core/solver/views.ts';
import { clamp } from './box.ts';

export function timeOfFrame(layout: FrameLayout, index: number): number {
  return layout.start + index * layout.interval;
}

/** The nearest of the `available` frames. */
export function frameAtTime(layout: FrameLayout, available: number, time: number): number {
  return clamp(Math.round((time - layout.start) / layout.interval), 0, Math.max(available - 1, 0));
}

/** What came of asking for a frame. */
export interface Arrival {
  readonly frame?: Frame;
  /** Why there is none, as a sentence for the user. */
  readonly problem?: string;
}

export const FRAMES_MISSING =
  'This run’s wavefield frames are missing. They are kept in a folder beside the project, not in it. ' +
  'Run the model again to remake them.';

export async function arrivalOf(loading: Promise<Frame | undefined>): Promise<Arrival> {
  try {
    const frame = await loading;
    return frame ? { frame } : { problem: FRAMES_MISSING };
  } catch (error) {
    return { problem: `This frame could not be read: ${errorData(error).message}` };
  }
}

/** Loads one frame at a time and skips to the last one asked for, so that a fast scrub queues nothing. */
export class FrameSeeker {
  private wanted?: () => Promise<Frame | undefined>;
  private loading = false;
  private readonly onarrival: (arrival: Arrival) => void;

  constructor(onarrival: (arrival: Arrival) => void) {
    this.onarrival = onarrival;
  }

  async seek(load: () => Promise<Frame | undefined>): Promise<void> {
    this.wanted = load;
    if (this.loading) return;
    this.loading = true;
    for (let started; started !== this.wanted;) {
      started = this.wanted;
      this.onarrival(await arrivalOf(started()));
    }
    this.loading = false;
  }
}
