import type { Frame } from '../../../core/solver/views.ts';

const BUDGET_BYTES = 96 * 2 ** 20;
const LEAST_FRAMES = 3;

/** The most recently used frames of one run, under a memory budget. */
export class FrameCache {
  private readonly frames = new Map<number, Promise<Frame | undefined>>();
  private readonly capacity: number;
  private readonly load: (index: number) => Promise<Frame | undefined>;

  constructor(
    load: (index: number) => Promise<Frame | undefined>,
    bytesPerFrame: number,
    budget: number = BUDGET_BYTES,
  ) {
    this.load = load;
    this.capacity = Math.max(LEAST_FRAMES, Math.floor(budget / bytesPerFrame));
  }

  get(index: number): Promise<Frame | undefined> {
    const frame = this.frames.get(index) ?? this.fetch(index);
    // A Map keeps the order of insertion, so its first key is the least recently used.
    this.frames.delete(index);
    this.frames.set(index, frame);
    const [oldest] = this.frames.keys();
    if (this.frames.size > this.capacity) this.frames.delete(oldest);
    return frame;
  }

  /** A frame that did not come is asked for again next time: it may only not have been written yet. */
  private fetch(index: number): Promise<Frame | undefined> {
    const forget = (): boolean => this.frames.delete(index);
    const frame = this.load(index);
    frame.then((loaded) => loaded ?? forget(), forget);
    return frame;
  }
}
