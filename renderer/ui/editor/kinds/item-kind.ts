import { namesFile } from '../../../../core/formats/raw-model.ts';
import { listAt, numberAt, textAt, valueAt } from '../document/raw.ts';
import type { IconName } from '../fields/icons.ts';
import type { PlaceSpec, RowSpec } from '../fields/specs.ts';
import type { Point } from '../map/viewport.ts';
import { brief } from '../numbers.ts';
import { isInDegrees, type Frame } from '../places.ts';

export type Glyph = 'star' | 'shot' | 'triangle' | 'diamond' | 'dot' | 'square';

/** One kind of source, receiver or body: all that the list, the form and the map need to know of it. */
export interface ItemKind {
  /** The key that an item of this kind has. The paths of `rows` start there, and those of `places` at the item. */
  readonly key: string;
  readonly label: string;
  /** Each can be dragged on the map. */
  places(item: unknown): readonly PlaceSpec[];
  readonly rows: readonly RowSpec[];
  readonly hint?: string;
  readonly glyph: Glyph;
  /** What the map marks, if not the places. `at` holds their points, in metres. */
  points?(item: unknown, at: readonly Point[]): Point[];
  /** A line for the map to draw. */
  outline?(item: unknown, at: readonly Point[], frame: Frame): Point[];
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
  /** Whether it is drawn by a drag, and not placed by a click. */
  readonly dragged?: boolean;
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

/** The places of a kind that has just one. */
export function onePlace(label: string, form: PlaceSpec['form'], ...path: string[]): ItemKind['places'] {
  return () => [{ label, path, form }];
}

/** The kind and the place of an item, for its row in a list. */
export function describeItem(list: ItemList, item: unknown): [kind: string, place: string] {
  if (namesFile(item)) return ['File', item.file];
  const kind = kindOf(list, item);
  const figure = (value: unknown): string => (typeof value === 'number' ? brief(value, 8) : '?');
  const places = kind.places(item).map(({ path }) => valueAt(item, path));
  const across = places.map((place) =>
    (isInDegrees(place) ? ['latitude', 'longitude'] : ['x', 'y'])
      .map((key) => [valueAt(place, [key])].flat().map(figure).join('…') + (isInDegrees(place) ? '°' : ''))
      .join(', '),
  );
  const vertical = ['depth', 'z']
    .filter((key) => numberAt(item, ['at', key]))
    .map((key) => `, ${key} ${figure(numberAt(item, ['at', key]))}`);
  const unit = vertical.length > 0 || (places.length > 0 && !isInDegrees(places.at(-1))) ? ' m' : '';
  return [[kind.label, kind.detail?.(item)].filter(Boolean).join(', '), across.join(' to ') + vertical.join('') + unit];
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
