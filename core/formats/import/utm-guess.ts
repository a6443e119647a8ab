import { degreesAt, longitudeNear } from '../../model/geography.ts';
import type { ModelFiles } from '../../model/schema.ts';
import { utmProjection } from '../../model/utm.ts';
import { sourcesIn } from '../events/source-file.ts';
import { type MapPlace, placeOf } from '../file-places.ts';
import { rasterIn } from '../grids/grid-file.ts';
import type { Fields } from '../raw-model.ts';
import { stationsIn } from '../stations/station-file.ts';
import { type FileChoice, SURFACE_USES } from './file-use.ts';
import { resolvedDomain } from './fit-domain.ts';

/** Local metres are never this near to the UTM metres of the same place by chance. */
const NEAR_METRES = 150_000;

/** One place in a file that might be in degrees, or in metres of no stated system. */
function placeIn({ file, use, variable }: FileChoice, bytes: Uint8Array): MapPlace | undefined {
  if (use === 'receivers') {
    const { stations, coordinates } = stationsIn(bytes, file, []);
    return placeOf(stations[0], coordinates, {});
  }
  if (use === 'sources') {
    const content = sourcesIn(bytes, file, []);
    if ('subfaults' in content) {
      const { latitude, longitude = 0 } = content.subfaults[0].at;
      return latitude === undefined ? undefined : { latitude, longitude };
    }
    const first = content.events.flatMap(({ sources }) => sources).at(0);
    return first && placeOf(first, content.coordinates, {});
  }
  const raster = SURFACE_USES.includes(use) ? rasterIn(bytes, file, [], variable) : undefined;
  return raster && !raster.system ? { x: raster.x[0], y: raster.y[0] } : undefined;
}

/** Gives a UTM zone to each file whose metres, in the zone of the model or of another file in degrees, lie beside that. */
export function withLikelyZones(
  choices: readonly FileChoice[],
  files: ModelFiles,
  into: Fields | undefined,
): readonly FileChoice[] {
  const domain = resolvedDomain(into?.domain);
  if (domain?.utmZone) return choices;
  const places = choices.map((choice) => placeIn(choice, files.get(choice.file) ?? new Uint8Array()));
  const known =
    places.find((place) => place && 'latitude' in place) ?? (domain && degreesAt({ domain }, domain.x[0], domain.y[0]));
  if (!known || !('latitude' in known)) return choices;
  const utmZone =
    (known.latitude < 0 ? -1 : 1) * ((Math.floor((longitudeNear(known.longitude, 0) + 180) / 6) % 60) + 1);
  const [x, y] = utmProjection(utmZone).toMetres(known.longitude, known.latitude);
  return choices.map((choice, index) => {
    const place = places[index];
    return place && 'x' in place && Math.hypot(place.x - x, place.y - y) < NEAR_METRES
      ? { ...choice, utmZone }
      : choice;
  });
}
