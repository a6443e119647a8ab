import { isUtmZone, utmProjection, type Projection } from '../../model/utm.ts';
import type { Settings } from './settings.ts';
import { flagOf, integerOf, numberOf, refuse, type Line } from './text.ts';

/** What a file's latitudes and longitudes mean: degrees, to be projected into a zone, or else y and x in metres. */
export interface Coordinates {
  readonly utmZone?: number;
  /** The projection that the file names, whether or not it is suppressed. */
  projection(): Projection;
  toMetres(longitude: Line, latitude: Line): [x: number, y: number];
}

export function readCoordinates(settings: Settings): Coordinates {
  const zoneLine = settings.get('UTM_PROJECTION_ZONE');
  const zone = integerOf(zoneLine);
  const projection = (): Projection =>
    isUtmZone(zone)
      ? utmProjection(zone)
      : refuse(zoneLine, `There is no zone ${zone}.`, 'Give 1 to 60, negative in the southern hemisphere.');
  if (flagOf(settings.get('SUPPRESS_UTM_PROJECTION'))) {
    return { projection, toMetres: (x: Line, y: Line) => [numberOf(x), numberOf(y)] };
  }
  const utm = projection();
  return {
    utmZone: zone,
    projection,
    toMetres(longitude: Line, latitude: Line): [number, number] {
      const metres = utm.toMetres(degreesOf(longitude, 360), degreesOf(latitude, 90));
      if (metres.every(Number.isFinite)) return metres;
      return refuse(longitude, `This is too far from UTM zone ${zone}.`, 'Correct it, or UTM_PROJECTION_ZONE.');
    },
  };
}

function degreesOf(value: Line, limit: number): number {
  const degrees = numberOf(value);
  if (Math.abs(degrees) <= limit) return degrees;
  return refuse(
    value,
    `${degrees} is not within ±${limit} degrees.`,
    'Give latitude before longitude, or set SUPPRESS_UTM_PROJECTION = .true. for metres.',
  );
}
