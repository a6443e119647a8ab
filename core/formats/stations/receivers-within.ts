import { longitudeNear, projectionOf } from '../../model/geography.ts';
import { type Problem, refuseAt } from '../../model/input-error.ts';
import type { Model } from '../../model/schema.ts';
import type { ListFile } from '../../model/schema/list-files.ts';
import type { Instant } from '../../model/utc.ts';
import { countOf, someOf } from '../../model/wording.ts';
import { type MapPlace, placeOf, requireOnEarth } from '../file-places.ts';
import type { FileItem } from '../list-files.ts';
import { codeOf, MOST_NAMED, type StationFile, stationsAt } from './listed-station.ts';

type Domain = Model['domain'];

/** Beyond this the projection folds back on itself, and a far place could land in the domain. */
const FARTHEST_DEGREES = 45;

function isInDomain(domain: Domain, place: MapPlace): boolean {
  const within = ([x, y]: readonly number[]): boolean =>
    x >= domain.x[0] && x <= domain.x[1] && y >= domain.y[0] && y <= domain.y[1];
  if ('x' in place) return within([place.x, place.y]);
  const [map, { latitude, longitude }] = [projectionOf({ domain }), place];
  if (!map || Math.abs(latitude) > 90) return false;
  const [middle] = map.toDegrees((domain.x[0] + domain.x[1]) / 2, (domain.y[0] + domain.y[1]) / 2);
  const isNear = Math.abs(latitude) > 70 || Math.abs(longitudeNear(longitude, middle) - middle) < FARTHEST_DEGREES;
  return isNear && within(map.toMetres(longitude, latitude));
}

/** What would bring places inside, if some common slip has put them out. */
function remedyFor(domain: Domain, places: readonly MapPlace[]): string {
  const slips: readonly (readonly [string, (place: MapPlace) => MapPlace])[] = [
    [
      'With the two coordinates swapped',
      (p) => ('x' in p ? { x: p.y, y: p.x } : { latitude: p.longitude, longitude: p.latitude }),
    ],
    ['With the other sign of longitude', (p) => ('x' in p ? p : { ...p, longitude: -p.longitude })],
    ['With the other sign of latitude', (p) => ('x' in p ? p : { ...p, latitude: -p.latitude })],
  ];
  const [slip] = slips.find(([, mend]) => places.some((place) => isInDomain(domain, mend(place)))) ?? [];
  if (slip) return `${slip}, some would be inside: check the file.`;
  const mayBeUtm = projectionOf({ domain }) && places.some((place) => 'y' in place && place.y > 1e5);
  return `Fit the domain to them, or widen it.${mayBeUtm ? ' If they are UTM metres, give the file its utmZone.' : ''}`;
}

/** A file's stations as receivers. Those outside the domain, and those whose codes are `taken`, are named and left out. */
export function receiversWithin(
  file: StationFile,
  entry: ListFile<'receivers'>,
  domain: Domain,
  time: Instant | undefined,
  taken: Set<string>,
): { receivers: FileItem[]; notes: string[]; outside: Problem[] } {
  const { stations, notes } = stationsAt(file, time);
  const placed = stations.map((station) => ({
    station,
    code: codeOf(station),
    place: placeOf(station, file.coordinates, entry),
  }));
  if ('latitude' in placed[0].place) requireOnEarth(domain, stations[0].line);
  const {
    outside = [],
    repeated = [],
    kept = [],
  } = Object.groupBy(placed, ({ code, place }) => {
    if (!isInDomain(domain, place)) return 'outside';
    return taken.size === taken.add(code.toLowerCase()).size ? 'repeated' : 'kept';
  });
  const named = (some: typeof placed): string =>
    someOf(
      some.map(({ code }) => code),
      MOST_NAMED,
    );
  const remedy = remedyFor(
    domain,
    outside.slice(0, MOST_NAMED).map(({ place }) => place),
  );
  if (outside.length === placed.length)
    refuseAt(undefined, `Every station is outside the domain: ${named(outside)}.`, remedy);
  return {
    receivers: kept.map(({ station: { network, name, vertical, line }, place }) => ({
      line,
      item: { network, name, at: { ...place, ...vertical }, ...(entry.record && { record: entry.record }) },
    })),
    notes: [
      ...file.notes,
      ...notes,
      ...(repeated.length > 0 ? [`In the model already, and not added again: ${named(repeated)}.`] : []),
    ],
    outside:
      outside.length > 0
        ? [
            {
              message: `Left out for being outside the domain: ${countOf(outside.length, 'station')}, ${named(outside)}.`,
              remedy,
            },
          ]
        : [],
  };
}
