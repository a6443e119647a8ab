import { untrack } from 'svelte';
import type { Model } from '../../../core/model/schema.ts';
import type { Frame, FrameLayout } from '../../../core/solver/views.ts';
import { FrameCache } from './frame-cache.ts';
import type { FrameSource } from './frame-source.ts';
import { openingFrame } from './opening-frame.ts';
import { arrivalOf, frameAtTime, FRAMES_MISSING, FrameSeeker, timeOfFrame, type Arrival } from './timeline.ts';

/** The component's own state. */
export interface PlaybackHost {
  model(): Model;
  frames(): FrameSource | undefined;
  framesPerSecond(): number;
  /** False while the view shows something other than waves, when no frame need be loaded. */
  wanted(): boolean;
  time(): number | undefined;
  setTime(seconds: number | undefined): void;
}

export interface Playback {
  readonly index: number;
  readonly frame: Frame | undefined;
  readonly reference: Frame | undefined;
  readonly problem: string | undefined;
  readonly running: boolean;
  /** True while the newest frame of a running simulation is shown. */
  readonly following: boolean;
  readonly playing: boolean;
  readonly load: (index: number) => Promise<Frame | undefined>;
  /** Stops playing and goes to a frame, or with none back to following the run. */
  goTo(index: number | undefined): void;
  readonly toggle: () => void;
}

/** Turns the shared `time` into the frame to show. Call it while a component is being set up. */
export function createPlayback(host: PlaybackHost): Playback {
  // These change less often than the FrameSource object, which is new with every frame.
  const layout = $derived(host.frames()?.layout);
  const available = $derived(host.frames()?.available ?? 0);
  const running = $derived(host.frames()?.running ?? host.frames()?.live !== undefined);
  const following = $derived(running && host.time() === undefined);
  const live = $derived(following ? host.frames()?.live : undefined);
  const opening = $derived(layout ? openingFrame(host.model(), layout) : 0);
  const hasOpening = $derived(opening < available);
  const index = $derived.by(() => {
    if (!layout || following) return live?.index ?? Math.max(available - 1, 0);
    return frameAtTime(layout, available, host.time() ?? timeOfFrame(layout, opening));
  });
  const needsLoading = $derived(host.wanted() && available > 0 && !live);

  let arrival: Arrival = $state.raw({});
  let reference: Frame | undefined = $state.raw();
  let playing = $state(false);

  const load = $derived(loaderOf(layout));
  const seeker = $derived.by(() => {
    const owner = layout;
    return new FrameSeeker((next) => {
      if (owner === layout) arrival = next;
    });
  });

  /** A loader stays with its run, so that a film in the making is not disturbed when another run is shown. */
  function loaderOf(owner: FrameLayout | undefined): Playback['load'] {
    let source = untrack(() => host.frames());
    const cache = new FrameCache(async (at) => {
      const current = untrack(() => host.frames());
      if (current?.layout === owner) source = current;
      return source?.live?.index === at ? source.live : source?.load(at);
    }, owner?.bytesPerFrame ?? Infinity);
    return (at: number): Promise<Frame | undefined> => cache.get(at);
  }

  $effect.pre(() => {
    void layout;
    [arrival, reference, playing] = [{}, undefined, false];
  });

  $effect.pre(() => {
    if (live) arrival = { frame: live };
  });

  $effect(() => {
    const [at, loadFrame] = [index, load];
    if (!needsLoading) return;
    void seeker.seek(() => loadFrame(at));
    if (playing && at + 1 < available) void arrivalOf(load(at + 1));
  });

  $effect(() => {
    const owner = layout;
    if (!hasOpening || !host.wanted()) return;
    void arrivalOf(load(opening)).then(({ frame }) => {
      if (owner === layout) reference = frame;
    });
  });

  $effect(() => {
    if (!playing || !layout) return;
    const timer = setInterval(() => {
      // A slow disk slows the film, and a running simulation holds it at its newest frame.
      if (host.wanted() && arrival.frame && arrival.frame.index !== index) return;
      if (index + 1 < available) host.setTime(timeOfFrame(layout, index + 1));
      else if (!running) playing = false;
    }, 1000 / host.framesPerSecond());
    return (): void => clearInterval(timer);
  });

  function goTo(at: number | undefined): void {
    playing = false;
    if (!layout) return;
    host.setTime(at === undefined ? undefined : timeOfFrame(layout, Math.max(0, Math.min(at, available - 1))));
  }

  return {
    get index(): number {
      return index;
    },
    get frame(): Frame | undefined {
      return live ?? arrival.frame;
    },
    get reference(): Frame | undefined {
      return reference;
    },
    get problem(): string | undefined {
      if (available > 0 || live) return live ? undefined : arrival.problem;
      return running ? 'Waiting for the first frame…' : FRAMES_MISSING;
    },
    get running(): boolean {
      return running;
    },
    get following(): boolean {
      return following;
    },
    get playing(): boolean {
      return playing;
    },
    get load(): Playback['load'] {
      return load;
    },
    goTo,
    toggle(): void {
      const starts = !playing;
      // From the start, unless the user has chosen a time with more to come.
      if (starts && (host.time() === undefined || index + 1 >= available)) goTo(0);
      playing = starts;
    },
  };
}
