import type { Frame } from '../../core/solver/views.ts';

/*
 * Live frames go straight from the engine to the window, and only on request. The engine holds no more than the
 * newest, so a slow or hidden viewer misses frames and never slows the run.
 */

export interface LiveFrame {
  readonly runId: number;
  readonly frame: Frame;
}

/** Calls back with each port that the main process hands over: a new one comes whenever either window restarts. */
function onPort(listener: (port: MessagePort) => void): void {
  window.addEventListener('message', ({ source, ports }) => {
    if (source === window && ports.length === 1) listener(ports[0]);
  });
}

export class FrameSender {
  #port: MessagePort | undefined;
  #wanted = false;
  #newest: LiveFrame | undefined;

  constructor() {
    onPort((port) => {
      this.#port = port;
      this.#wanted = false;
      port.onmessage = () => {
        this.#wanted = true;
        this.offer(this.#newest);
      };
    });
  }

  offer(live: LiveFrame | undefined): void {
    this.#newest = live;
    if (!live || !this.#wanted) return;
    this.#port?.postMessage(live);
    this.#wanted = false;
    this.#newest = undefined;
  }
}

export class FrameReceiver {
  #port: MessagePort | undefined;
  #next: PromiseWithResolvers<LiveFrame> | undefined;

  constructor() {
    onPort((port) => {
      this.#port = port;
      port.onmessage = ({ data }: MessageEvent<LiveFrame>) => {
        this.#next?.resolve(data);
        this.#next = undefined;
      };
      if (this.#next) port.postMessage(null);
    });
  }

  /** Asks for the newest frame that has not been sent yet, and waits until there is one. */
  next(): Promise<LiveFrame> {
    if (!this.#next) this.#port?.postMessage(null);
    return (this.#next ??= Promise.withResolvers<LiveFrame>()).promise;
  }
}
