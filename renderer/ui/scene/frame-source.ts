import type { Frame, FrameLayout } from '../../../core/solver/views.ts';

/** A run's wavefield frames. Pass a new object on each change, with the same `layout` object for the same run. */
export interface FrameSource {
  readonly layout: FrameLayout;
  /** The number of frames made so far. */
  readonly available: number;
  /** The newest frame, while the run lasts. */
  readonly live?: Frame;
  /** True while the run lasts, which tells "no frames yet" from "the frames are gone". */
  readonly running?: boolean;
  /** Resolves to undefined when the frame is not on disk. */
  load(index: number): Promise<Frame | undefined>;
}
