import { projectionOf } from '../model/geography.ts';
import { refuseAt } from '../model/input-error.ts';
import type { Model } from '../model/schema.ts';
import { utmProjection } from '../model/utm.ts';

export type Coordinates = 'metres' | 'degrees';

/** A point as a file gives it: in degrees, or in metres. */
export interface FilePoint {
  readonly line?: number;
  readonly east: number;
  readonly north: number;
}

export type MapPlace = { x: number; y: number } | { latitude: number; longitude: number };

/** What a model may say of a file's map axes. */
export interface AxisOptions {
  readonly coordinates?: Coordinates;
  readonly utmZone?: number;
}

/** SPECFEM3D's files do not say which they hold. Metres that all lie within 360 of zero are rare, and must be stated. */
export function coordinatesOf(points: readonly FilePoint[]): Coordinates {
  return points.every(({ east, north }) => Math.max(Math.abs(east), Math.abs(north)) <= 360) ? 'degrees' : 'metres';
}

/** A point in a model's words. */
export function placeOf({ east, north, line }: FilePoint, own: Coordinates, options: AxisOptions): MapPlace {
  if (options.utmZone) {
    const [longitude, latitude] = utmProjection(options.utmZone).toDegrees(east, north);
    return { latitude, longitude };
  }
  if ((options.coordinates ?? own) === 'metres') return { x: east, y: north };
  if (Math.abs(north) > 90 || Math.abs(east) > 360) {
    const remedy = 'See whether the two are swapped. If they are metres, add coordinates: metres.';
    refuseAt(line, `There is no place at latitude ${north}, longitude ${east}.`, remedy);
  }
  return { latitude: north, longitude: east };
}

export function requireOnEarth(domain: Model['domain'], line: number | undefined): void {
  if (projectionOf({ domain })) return;
  const message = 'The positions are taken for degrees, but the domain does not say where on Earth it lies.';
  refuseAt(line, message, 'Fit the domain to them, or give it an origin. If they are metres, add coordinates: metres.');
}
