import type { Drawing } from './drawing.ts';
import type { Size } from './lens.ts';
import { drawOverlay } from './overlay/index.ts';
import { Pacer } from './pacer.ts';
import { sameView, type Picture } from './picture.ts';
import type { Stage } from './stage.ts';

export interface Request {
  readonly picture: Picture;
  readonly size: Size;
  /** True while the picture follows a running simulation. */
  readonly live: boolean;
}

export interface ScreenEvents {
  /** `settled` is true when the picture is the newest and no draft. */
  ondrawn(drawing: Drawing, settled: boolean): void;
  onerror(error: unknown): void;
}

/** Milliseconds of stillness after which a draft is drawn again in full. A live one waits for a pause in the run. */
const SETTLE_TIME = { user: 250, live: 4000 };

/**
 * Keeps the newest picture on the screen, drawing only when it changes and never more than one at a time. The user's
 * changes are drawn at once; a running simulation's frames only as often as the Pacer allows.
 */
export class Screen {
  private readonly stage: Stage;
  private readonly overlay: HTMLCanvasElement;
  private readonly events: ScreenEvents;
  private readonly pacer = new Pacer();
  private wanted?: Request;
  private shown?: Request;
  private shownIsDraft = false;
  private timer?: ReturnType<typeof setTimeout>;
  private state: 'idle' | 'drawing' | 'disposed' = 'idle';

  constructor(stage: Stage, overlay: HTMLCanvasElement, events: ScreenEvents) {
    this.stage = stage;
    this.overlay = overlay;
    this.events = events;
  }

  show(request: Request): void {
    this.wanted = request;
    this.schedule();
  }

  dispose(): void {
    this.state = 'disposed';
    clearTimeout(this.timer);
    this.stage.dispose();
  }

  private schedule(): void {
    if (this.state !== 'idle') return;
    clearTimeout(this.timer);
    const changed = this.wanted !== this.shown;
    if (!changed && !this.shownIsDraft) return;
    const rest = this.isPaced() ? this.pacer.liveDelay(performance.now()) : 0;
    this.timer = setTimeout(
      () => void this.draw(),
      changed ? rest : rest + SETTLE_TIME[this.isPaced() ? 'live' : 'user'],
    );
  }

  /** Whether the next draw is owed to the simulation alone. */
  private isPaced(): boolean {
    const { wanted, shown } = this;
    return !!wanted?.live && !!shown?.live && wanted.size === shown.size && sameView(wanted.picture, shown.picture);
  }

  private async draw(): Promise<void> {
    this.state = 'drawing';
    // Frames are not given to a hidden window, so nothing is drawn for it.
    await new Promise(requestAnimationFrame);
    try {
      if (this.wanted && this.state === 'drawing' && !this.stage.isLost) await this.render(this.wanted);
    } catch (error) {
      this.shownIsDraft = false;
      this.events.onerror(error);
    }
    if (this.state === 'drawing') this.state = 'idle';
    if (!this.stage.isLost) this.schedule();
  }

  private async render(request: Request): Promise<void> {
    const paced = this.isPaced();
    const resolution = request === this.shown ? 1 : this.pacer.draftResolution;
    this.shown = request;
    this.shownIsDraft = resolution < 1;

    const start = performance.now();
    const drawing = this.stage.draw(request.picture, request.size, devicePixelRatio * resolution, this.shownIsDraft);
    this.drawOverlay(drawing);
    const submitted = performance.now();
    await this.stage.finished();
    const end = performance.now();
    // On a real GPU, the wait during a run is for the solver's work and not for ours.
    const cost = request.live && !this.stage.isSoftware ? submitted - start : end - start;
    this.pacer.record(cost, resolution, paced, end);
    this.events.ondrawn(drawing, !this.shownIsDraft && this.wanted === request);
  }

  private drawOverlay(drawing: Drawing): void {
    const { width, height } = drawing.lens.size;
    const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (this.overlay.width !== across || this.overlay.height !== down) {
      Object.assign(this.overlay, { width: across, height: down });
    }
    // On the processor: a software GPU is far slower at text and strokes.
    const context = this.overlay.getContext('2d', { willReadFrequently: true });
    context?.reset();
    if (context) drawOverlay(context, drawing, devicePixelRatio);
  }
}
