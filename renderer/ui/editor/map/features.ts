import { group } from 'd3-array';
import type { FieldPath } from '../../../../core/model/input-error.ts';
import type { Model } from '../../../../core/model/schema.ts';
import { shotPlaces } from '../../../../core/sweep/shots.ts';
import type { Change } from '../document/changes.ts';
import { listAt, textAt, valueAt } from '../document/raw.ts';
import { kindOf } from '../kinds/item-kind.ts';
import type { Glyph, ItemList } from '../kinds/item-kind.ts';
import { ITEM_LISTS } from '../kinds/lists.ts';
import { coordinatesOf, isInDegrees, movePlace, pointsOf, type Frame } from '../places.ts';
import { toScreen } from './viewport.ts';
import type { Point, Viewport } from './viewport.ts';

const REACH_PIXELS = 10;

/** A point that can be dragged: a place within the item, or one corner of it. */
export interface Handle {
  readonly at: Point;
  readonly path: FieldPath;
  readonly inDegrees: boolean;
}

interface Shape {
  readonly glyph: Glyph;
  readonly handles: readonly Handle[];
  readonly points: readonly Point[];
  readonly outline: readonly Point[];
}

/** A source, receiver or body as the map shows it. It is taken from the text, so it shows while the model is invalid. */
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
const shapes = new WeakMap<object, { frame: Frame; shape: Shape | undefined }>();

function shapeOf(list: ItemList, item: object, frame: Frame): Shape | undefined {
  const kind = kindOf(list, item);
  const places = kind.places(item).map(({ path }) => {
    const place = valueAt(item, path);
    return pointsOf(place, frame).map((at): Handle => ({ at, path, inDegrees: isInDegrees(place) }));
  });
  const isWhole = places.every(({ length }, index) => length === (kind.places(item)[index].form === 'area' ? 2 : 1));
  if (places.length === 0 || !isWhole) return undefined;
  const handles = places.flat();
  const at = handles.map((handle) => handle.at);
  return {
    glyph: kind.glyph,
    handles,
    points: kind.points?.(item, at) ?? at,
    outline: kind.outline?.(item, at, frame) ?? [],
  };
}

/** In drawing order, sources on top. */
export function featuresOf(data: unknown, frame: Frame): Feature[] {
  return ITEM_LISTS.toReversed().flatMap((list) =>
    listAt(data, [list.key]).flatMap((item, index) => {
      if (typeof item !== 'object' || !item) return [];
      if (shapes.get(item)?.frame !== frame) shapes.set(item, { frame, shape: shapeOf(list, item, frame) });
      const shape = shapes.get(item)?.shape;
      return shape ? [{ ...shape, list: list.key, index, name: textAt(item, ['name']) }] : [];
    }),
  );
}

/** The sources and receivers that files give. Each file is one feature, which can be chosen but not moved. */
export function fileFeaturesOf(model: Model | undefined): Feature[] {
  return (['receivers', 'sources'] as const).flatMap((list) => {
    const given = (model?.data?.origins[list] ?? []).flatMap(({ index, file }, item) => {
      const at = file ? model?.[list][item].at : undefined;
      return at ? [{ index, point: [at.x, at.y] satisfies Point }] : [];
    });
    return Array.from(
      Map.groupBy(given, ({ index }) => index),
      ([index, all]): Feature => {
        const glyph = list === 'sources' ? 'star' : 'triangle';
        return { list, index, name: '', glyph, handles: [], outline: [], points: all.map(({ point }) => point) };
      },
    );
  });
}

/** The places of a sweep's shots. They are moved in the form. */
export function shotFeaturesOf(model: Model | undefined): Feature[] {
  return (model?.sweep ?? []).flatMap(({ shots }, index): Feature[] => {
    if (!model || !shots || shots === 'each') return [];
    const points = shotPlaces(model, shots).map(({ x, y }): Point => [x, y]);
    return [{ list: 'sweep', index, name: '', glyph: 'shot', handles: [], outline: [], points }];
  });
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

/** Places in degrees are rounded to well within `tolerance` metres. */
export function moveBy({ feature, handles }: Grip, [east, north]: Point, frame: Frame, tolerance?: number): Change[] {
  return [...group(feature.handles, ({ path }) => path.join()).values()].flatMap((corners) => {
    if (!corners.some((corner) => handles.includes(corner))) return [];
    const moved = corners.map((corner): Point =>
      handles.includes(corner) ? [corner.at[0] + east, corner.at[1] + north] : corner.at,
    );
    const { path, inDegrees } = corners[0];
    return movePlace([feature.list, feature.index, ...path], coordinatesOf(moved, frame, inDegrees, tolerance));
  });
}
