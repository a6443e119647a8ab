import { append, drop, remove } from '../document/changes.ts';
import type { Change } from '../document/changes.ts';
import type { Gesture } from '../document/history.ts';
import { listAt } from '../document/raw.ts';
import { newItem } from '../kinds/lists.ts';
import type { Tool } from '../kinds/lists.ts';
import { roundStep, snap } from '../numbers.ts';
import type { Session } from '../session.svelte.ts';
import { featuresOf, fileFeaturesOf, gripAt, moveBy, shotFeaturesOf } from './features.ts';
import type { Grip } from './features.ts';
import { fitted, panned, toGround, zoomed } from './viewport.ts';
import type { Point, View, Viewport } from './viewport.ts';

/** A press that moves less than this is a click. */
const DRAG_PIXELS = 3;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

interface Drag {
  readonly start: Point;
  readonly gesture: Gesture;
  readonly follow: (pointer: Point) => void;
  moving?: boolean;
}

/** What the pointer and the keys do on the map. Pointer positions are pixels of the canvas. */
export class MapController {
  readonly #session: Session;
  #drag: Drag | undefined;
  #nudge = Symbol();
  /** Undefined until the user pans or zooms; till then the view follows the domain. */
  #view = $state.raw<View>();

  width = $state(0);
  height = $state(0);
  tool = $state.raw<Tool>();
  pointer = $state.raw<Point>();

  readonly domain = $derived.by(() => this.#session.frame);
  readonly features = $derived.by(() => [
    ...shotFeaturesOf(this.#session.analysis.model),
    ...fileFeaturesOf(this.#session.analysis.model),
    ...featuresOf(this.#session.data, this.domain),
  ]);
  readonly chosen = $derived.by(() => {
    const { topic } = this.#session;
    const selected = this.#session.selected(topic);
    return this.features.find(({ list, index }) => list === topic && index === selected);
  });
  readonly viewport: Viewport = $derived({
    ...(this.#view ?? fitted(this.domain, this.width, this.height)),
    width: this.width,
    height: this.height,
  });
  readonly hovered = $derived(this.pointer && gripAt(this.features, this.viewport, this.pointer, this.chosen));

  constructor(session: Session) {
    this.#session = session;
  }

  /** Positions are rounded to about a pixel, so that the text gets round numbers. */
  get #step(): number {
    return roundStep(this.viewport.metresPerPixel * 0.7);
  }

  groundAt(pointer: Point): Point {
    const [x, y] = toGround(this.viewport, pointer);
    return [snap(x, this.#step), snap(y, this.#step)];
  }

  press(pointer: Point, panning: boolean): void {
    this.pointer = pointer;
    this.#nudge = Symbol();
    const gesture = Symbol();
    const editing = !panning && this.#session.editable;
    let follow: Drag['follow'];
    if (editing && this.tool) follow = this.#place(this.tool, pointer, gesture);
    else if (editing && this.hovered) follow = this.#carry(this.hovered, pointer, gesture);
    else follow = this.#pan(pointer);
    this.#drag = { start: pointer, gesture, follow };
  }

  move(pointer: Point): void {
    this.pointer = pointer;
    const drag = this.#drag;
    if (!drag) return;
    drag.moving ||= Math.hypot(pointer[0] - drag.start[0], pointer[1] - drag.start[1]) >= DRAG_PIXELS;
    if (drag.moving) drag.follow(pointer);
  }

  release(keep: boolean): void {
    if (this.#drag && !keep) this.#session.abandon(this.#drag.gesture);
    this.#drag = undefined;
  }

  zoom(factor: number, pointer?: Point): void {
    this.#view = zoomed(this.viewport, factor, pointer && toGround(this.viewport, pointer));
  }

  /** Shows the domain, and whatever has strayed outside it. */
  fit(): void {
    const points = this.features.flatMap(({ handles, points: marks }) =>
      handles.length > 0 ? handles.map(({ at }) => at) : marks,
    );
    const [x, y] = [this.domain.x, this.domain.y].map((range, axis) =>
      points.reduce(([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])] as const, range),
    );
    const strays = [...x, ...y].join() !== [...this.domain.x, ...this.domain.y].join();
    this.#view = strays ? fitted({ x, y }, this.width, this.height) : undefined;
  }

  /** True if the key meant something. */
  key(key: string, shift: boolean): boolean {
    const { chosen } = this;
    if (key in ARROWS) this.#arrow(ARROWS[key], shift);
    else if (key === '+' || key === '=') this.zoom(1.5);
    else if (key === '-') this.zoom(1 / 1.5);
    else if (key === '0') this.fit();
    else if (key === 'Escape' && this.#drag) this.release(false);
    else if (key === 'Escape') this.tool = undefined;
    else if (key === 'Delete' && chosen?.list === 'sweep') this.#session.edit(drop(['sweep'], chosen.index));
    else if (key === 'Delete' && chosen) this.#session.edit(remove([chosen.list], [chosen.index]));
    else return false;
    return true;
  }

  #arrow([east, north]: Point, shift: boolean): void {
    const { chosen } = this;
    const metres = this.#step * (shift ? 10 : 1);
    if (!chosen) this.#view = panned(this.viewport, [-40 * east, 40 * north]);
    else
      this.#session.edit(
        moveBy({ feature: chosen, handles: chosen.handles }, [east * metres, north * metres], this.domain, this.#step),
        this.#nudge,
      );
  }

  #pan(start: Point): Drag['follow'] {
    const view = this.viewport;
    return ([left, top]) => (this.#view = panned(view, [left - start[0], top - start[1]]));
  }

  #carry(grip: Grip, start: Point, gesture: Gesture): Drag['follow'] {
    this.#session.select(grip.feature.list, grip.feature.index);
    // What a file gives cannot be moved.
    if (grip.handles.length === 0) return this.#pan(start);
    const held = toGround(this.viewport, start);
    const { at } = grip.handles[0];
    return (pointer) => {
      const [x, y] = toGround(this.viewport, pointer).map(
        (value, axis) => snap(at[axis] + value - held[axis], this.#step) - at[axis],
      );
      this.#session.edit(moveBy(grip, [x, y], this.domain, this.#step), gesture);
    };
  }

  /** Adds the item at once, and redraws it from the press to the pointer for as long as the drag lasts. */
  #place(tool: Tool, start: Point, gesture: Gesture): Drag['follow'] {
    const session = this.#session;
    const { data } = session;
    const { list } = tool;
    const from = this.groundAt(start);
    const index = listAt(data, [list.key]).length;
    const add = (to?: Point): Change => append([list.key], [newItem(tool, data, this.domain, from, to)]);
    session.edit(add(), gesture);
    session.select(list.key, index);
    return (pointer) => session.edit([remove([list.key], [index]), add(this.groundAt(pointer))], gesture);
  }
}
