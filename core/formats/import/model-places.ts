import type { ModelFiles } from '../../model/schema.ts';
import { LIST_FILES } from '../../model/schema/list-files.ts';
import { parsePart } from '../../model/shape-problems.ts';
import { chooseEvents } from '../events/event.ts';
import { sourcesIn } from '../events/source-file.ts';
import { type MapPlace, placeOf } from '../file-places.ts';
import { withinFile } from '../named-file.ts';
import { type Fields, fieldsOf, itemsOf, namesFile } from '../raw-model.ts';
import { stationsIn } from '../stations/station-file.ts';

/** Somewhere that a domain has to hold, with `reach` metres about it. */
export type NeededPlace = MapPlace & { readonly depth: number; readonly reach?: number };

const numbersIn = (value: unknown): number[] => [value].flat().filter((item): item is number => Number.isFinite(item));

/** Every point, and the corners of every area, at any depth within some data. */
export function placesWithin(value: unknown): NeededPlace[] {
  if (typeof value !== 'object' || !value) return [];
  const fields = fieldsOf(value);
  const depth = Math.max(0, ...numbersIn(fields.depth), ...numbersIn(fields.z).map((z) => -z));
  const own: NeededPlace[] = [
    ...numbersIn(fields.latitude).flatMap((latitude) =>
      numbersIn(fields.longitude).map((longitude) => ({ latitude, longitude, depth })),
    ),
    ...numbersIn(fields.x).flatMap((x) => numbersIn(fields.y).map((y) => ({ x, y, depth }))),
  ];
  // A force has an x and a y too.
  const inner = Object.entries(value).flatMap(([key, item]) =>
    ['force', 'heights', 'values'].includes(key) ? [] : placesWithin(item),
  );
  const [length = 0, width = 0] = ['length', 'width'].map((key) => numbersIn(fieldsOf(fields.fault)[key]).at(0));
  return [...own, ...inner].map((place) =>
    length ? { ...place, reach: length / 2 + width, depth: place.depth + width } : place,
  );
}

function placesOfSource(item: unknown, index: number, files: ModelFiles): NeededPlace[] {
  const named = [item, fieldsOf(item).subfaults].find(namesFile);
  const bytes = named && files.get(named.file);
  if (!named || !bytes) return placesWithin(item);
  const field = ['sources', index, 'file'];
  const content = sourcesIn(bytes, named.file, field);
  if ('subfaults' in content) return content.subfaults.flatMap(({ at }) => placesWithin(at));
  const entry = parsePart(LIST_FILES.sources, named, ['sources', index]);
  return withinFile(named.file, field, () =>
    chooseEvents(content, entry.event).flatMap(({ sources }) =>
      sources.map((source) => ({ ...placeOf(source, content.coordinates, entry), depth: source.depth })),
    ),
  );
}

function placesOfReceiver(item: unknown, index: number, files: ModelFiles): NeededPlace[] {
  const bytes = namesFile(item) && files.get(item.file);
  if (!bytes) return placesWithin(item);
  const [entry, field] = [parsePart(LIST_FILES.receivers, item, ['receivers', index]), ['receivers', index, 'file']];
  const { stations, coordinates } = stationsIn(bytes, entry.file, field);
  return withinFile(entry.file, field, () =>
    stations.map((station) => ({
      ...placeOf(station, coordinates, entry),
      depth: 'z' in station.vertical ? -station.vertical.z : station.vertical.depth,
    })),
  );
}

/** Of all the sources and receivers in a model's data and its files, whether or not its domain holds them. */
export function neededPlaces({ sources, receivers }: Fields, files: ModelFiles): NeededPlace[] {
  return [
    ...itemsOf(sources).flatMap((item, index) => placesOfSource(item, index, files)),
    ...itemsOf(receivers).flatMap((item, index) => placesOfReceiver(item, index, files)),
  ];
}
