import { numberAt } from '../document/raw.ts';
import type { Point } from '../map/viewport.ts';
import { rounded, roundStep, snap } from '../numbers.ts';
import { inUnitsOf, type Frame } from '../places.ts';
import { BODIES } from './body-kinds.ts';
import { freeName, namesIn } from './item-kind.ts';
import type { ItemList, PlacedKind } from './item-kind.ts';
import { RECEIVERS } from './receiver-kinds.ts';
import { SOURCES } from './source-kinds.ts';

export const ITEM_LISTS: readonly ItemList[] = [SOURCES, RECEIVERS, BODIES];

/** A way to add an item: a button on the map and in the form. */
export interface Tool {
  readonly list: ItemList;
  readonly kind: PlacedKind;
}

export const TOOLS: readonly Tool[] = ITEM_LISTS.flatMap((list) =>
  list.kinds.filter((kind): kind is PlacedKind => !!kind.placing).map((kind) => ({ list, kind })),
);

/** With no first point the item goes near the middle; with no second, it reaches towards the domain's far side. */
export function newItem({ list, kind }: Tool, data: unknown, frame: Frame, from?: Point, to?: Point): object {
  const ranges = [frame.x, frame.y];
  const round = (value: number, axis: number): number =>
    snap(value, roundStep((ranges[axis][1] - ranges[axis][0]) / 200));
  const share = kind.placing.dragged ? 0.3 : 0.5;
  const [x, y] = from ?? ranges.map(([low, high], axis) => round(low + share * (high - low), axis));
  const [farX, farY] =
    to ??
    ranges.map(([low, high], axis) =>
      round([x, y][axis] + ([x, y][axis] > (low + high) / 2 ? -0.4 : 0.4) * (high - low), axis),
    );
  const depth = rounded(Math.abs(numberAt(data, ['domain', 'depth']) ?? frame.domain.depth) / 3, 1);
  const made = inUnitsOf(frame, kind.placing.create([x, y], [farX, farY], depth));
  return { name: freeName(namesIn(data, list.key), kind.placing), ...made };
}
