import type { FieldPath } from '../../../../core/model/input-error.ts';
import { set } from '../document/changes.ts';
import type { Change } from '../document/changes.ts';
import { listAt, numberAt, textAt } from '../document/raw.ts';
import { kindOf } from '../kinds/item-kind.ts';
import type { Glyph, ItemList } from '../kinds/item-kind.ts';
import { ITEM_LISTS } from '../kinds/lists.ts';
import { rounded } from '../numbers.ts';
import { toScreen } from './viewport.ts';
import type { Point, Viewport } from './viewport.ts';

const REACH_PIXELS = 10;

/** A point that can be dragged, with the paths of its two numbers within the item. */
export interface Handle {
  readonly at: Point;
  readonly paths: readonly [FieldPath, FieldPath];
}

interface Shape {
  readonly glyph: Glyph;
  readonly handles: readonly Handle[];
  readonly points: readonly Point[];
}

/** A source or receiver as the map shows it. It is taken from the text, so it shows while the model is invalid. */
export interface Feature extends Shape {
  readonly list: string;
  readonly index: number;
  readonly name: string;
}

/** What a press took hold of: one handle, or all of them to move the whole. */
export interface Grip {
  readonly feature: Feature;
  readonly handles: readonly Handle[];
}

// Items that an edit leaves alone keep their identity.
const shapes = new WeakMap<object, Shape | undefined>();

function shapeOf(list: ItemList, item: object): Shape | undefined {
  const kind = kindOf(list, item);
  const handles = kind.handles.flatMap((paths): Handle[] => {
    const [x, y] = paths.map((path) => numberAt(item, path));
    return x === undefined || y === undefined ? [] : [{ at: [x, y], paths }];
  });
  if (handles.length < kind.handles.length) return undefined;
  return { glyph: kind.glyph, handles, points: kind.points?.(item) ?? handles.map(({ at }) => at) };
}

/** In drawing order, sources on top. */
export function featuresOf(data: unknown): Feature[] {
  return ITEM_LISTS.toReversed().flatMap((list) =>
    listAt(data, [list.key]).flatMap((item, index) => {
      if (typeof item !== 'object' || !item) return [];
      if (!shapes.has(item)) shapes.set(item, shapeOf(list, item));
      const shape = shapes.get(item);
      return shape ? [{ ...shape, list: list.key, index, name: textAt(item, ['name']) }] : [];
    }),
  );
}

/** The nearest thing within reach. Among things on one spot the chosen one wins, then the one drawn last. */
export function gripAt(
  features: readonly Feature[],
  viewport: Viewport,
  pointer: Point,
  chosen?: Feature,
): Grip | undefined {
  let grip: Grip | undefined;
  let nearest = REACH_PIXELS;
  const offer = (point: Point, feature: Feature, handles: readonly Handle[], advantage: number): void => {
    const [left, top] = toScreen(viewport, point);
    const distance = Math.hypot(left - pointer[0], top - pointer[1]);
    if (distance > REACH_PIXELS || distance - advantage > nearest) return;
    nearest = distance - advantage;
    grip = { feature, handles };
  };
  for (const feature of features) {
    const advantage = feature === chosen ? 1 : 0;
    for (const point of feature.points) offer(point, feature, feature.handles, advantage);
    for (const handle of feature.handles) offer(handle.at, feature, [handle], advantage + REACH_PIXELS);
  }
  return grip;
}

export function moveBy({ feature, handles }: Grip, offset: Point): Change[] {
  return handles.flatMap(({ at, paths }) =>
    paths.map((path, axis) => set([feature.list, feature.index, ...path], rounded(at[axis] + offset[axis], 12))),
  );
}
