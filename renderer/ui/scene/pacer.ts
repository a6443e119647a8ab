import { clamp } from './box.ts';

/** The share of the time that drawing a running simulation may take; the solver may be on the same processor. */
export const LIVE_SHARE = 0.05;
/** Milliseconds that a draft should take, so that dragging and playing feel direct. */
const DRAFT_COST = 45;
const LEAST_RESOLUTION = 0.4;
const LEAST_LIVE_REST = 80;
const REMEMBERED_DRAWS = 8;
/** The first draws can take seconds, compiling shaders, and say little about the rest. */
const LONGEST_EARLY_REST = 1000;

/** Learns what drawing costs, and says how finely and how often to draw. Times are in milliseconds. */
export class Pacer {
  /** The costs of recent draws, as if at full resolution. */
  private fullCosts: number[] = [];
  private liveAllowedAt = 0;

  /** The least of the recent costs: the others include compiling shaders or waiting behind the solver. */
  get fullCost(): number {
    return this.fullCosts.length ? Math.min(...this.fullCosts) : 0;
  }

  /** The share of the full width and height for a draft, in steps so that the canvas is seldom resized. */
  get draftResolution(): number {
    return clamp(Math.round(5 * Math.sqrt(DRAFT_COST / this.fullCost)) / 5, LEAST_RESOLUTION, 1);
  }

  /** A live draw is paid for by a rest in proportion to its cost. */
  record(cost: number, resolution: number, live: boolean, now: number): void {
    this.fullCosts = [...this.fullCosts, cost / resolution ** 2].slice(-REMEMBERED_DRAWS);
    const rest = this.fullCost * resolution ** 2 * (1 / LIVE_SHARE - 1);
    const longest = this.fullCosts.length < REMEMBERED_DRAWS ? LONGEST_EARLY_REST : Infinity;
    if (live) this.liveAllowedAt = now + clamp(rest, LEAST_LIVE_REST, longest);
  }

  liveDelay(now: number): number {
    return Math.max(0, this.liveAllowedAt - now);
  }
}
