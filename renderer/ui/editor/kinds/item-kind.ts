import type { FieldPath } from '../../../../core/model/input-error.ts';
import { listAt, numberAt, textAt, valueAt } from '../document/raw.ts';
import type { IconName } from '../fields/icons.ts';
import type { RowSpec } from '../fields/specs.ts';
import type { Extent, Point } from '../map/viewport.ts';
import { brief } from '../numbers.ts';

export type Glyph = 'star' | 'triangle' | 'diamond';

/** One kind of source or receiver: all that the list, the form and the map need to know of it. */
export interface ItemKind {
  /** The key that an item of this kind has. Paths below start at the item, except those of `rows`, which start here. */
  readonly key: string;
  readonly label: string;
  readonly positions: readonly { readonly label: string; readonly path: FieldPath }[];
  readonly rows: readonly RowSpec[];
  readonly hint?: string;
  readonly glyph: Glyph;
  /** The paths of the x and y of each point that can be dragged. */
  readonly handles: readonly (readonly [FieldPath, FieldPath])[];
  /** What the map marks, if not the handles. */
  points?(item: unknown): Point[];
  /** A few words for the list, after the label. */
  detail?(item: unknown): string | undefined;
  /** Gives the kind a tool on the map. */
  readonly placing?: Placing;
}

export interface Placing {
  readonly icon: IconName;
  readonly label: string;
  /** New names are this and a number; or this and a letter, if the item's stations will be numbered. */
  readonly prefix: string;
  readonly numbersStations?: boolean;
  /** An item without its name, for a drag between two points. `depth` is a round depth well inside the ground. */
  create(from: Point, to: Point, depth: number): object;
}

export type PlacedKind = ItemKind & { readonly placing: Placing };

export interface ItemList {
  readonly key: string;
  readonly kinds: readonly ItemKind[];
}

export function kindOf<Kind extends ItemKind>({ kinds }: { kinds: readonly Kind[] }, item: unknown): Kind {
  return kinds.find(({ key }) => valueAt(item, [key]) !== undefined) ?? kinds[0];
}

export function handleAt(...path: FieldPath): readonly [FieldPath, FieldPath] {
  return [
    [...path, 'x'],
    [...path, 'y'],
  ];
}

/** Undefined unless both ranges rise. */
export function extentOf(data: unknown): Extent | undefined {
  const [x, y] = ['x', 'y'].map(
    (axis) => [numberAt(data, ['domain', axis, 0]) ?? NaN, numberAt(data, ['domain', axis, 1]) ?? NaN] as const,
  );
  return x[0] < x[1] && y[0] < y[1] ? { x, y } : undefined;
}

/** The kind and the place of an item, for its row in a list. */
export function describeItem(list: ItemList, item: unknown): [kind: string, place: string] {
  const kind = kindOf(list, item);
  const figure = (path: FieldPath): string => {
    const value = numberAt(item, path);
    return value === undefined ? '?' : brief(value, 8);
  };
  const place = kind.handles.map((paths) => paths.map(figure).join(', ')).join(' to ');
  const vertical = ['depth', 'z']
    .filter((key) => numberAt(item, ['at', key]))
    .map((key) => `, ${key} ${figure(['at', key])}`);
  return [[kind.label, kind.detail?.(item)].filter(Boolean).join(', '), `${place}${vertical.join('')} m`];
}

function letters(number: number): string {
  return number ? letters(Math.floor((number - 1) / 26)) + String.fromCharCode(65 + ((number - 1) % 26)) : '';
}

export function namesIn(data: unknown, list: string): Set<string> {
  return new Set(listAt(data, [list]).map((item) => textAt(item, ['name']).toUpperCase()));
}

export function freeName(
  taken: ReadonlySet<string>,
  { prefix, numbersStations }: Pick<Placing, 'prefix' | 'numbersStations'>,
): string {
  for (let number = 1; ; number++) {
    const name = prefix + (numbersStations ? letters(number) : number);
    if (!taken.has(name.toUpperCase())) return name;
  }
}
