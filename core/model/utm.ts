import proj4 from 'proj4';

/** Converts between degrees on WGS84 and metres east and north. */
export interface Projection {
  readonly toMetres: (longitude: number, latitude: number) => [x: number, y: number];
  readonly toDegrees: (x: number, y: number) => [longitude: number, latitude: number];
}

/** Zones are numbered 1 to 60, and are negative in the southern hemisphere. */
export function isUtmZone(zone: number): boolean {
  return Number.isInteger(zone) && zone !== 0 && Math.abs(zone) <= 60;
}

export function utmProjection(zone: number): Projection {
  return namedProjection(`+proj=utm +zone=${Math.abs(zone)} ${zone < 0 ? '+south ' : ''}+datum=WGS84`);
}

/** Of a definition in PROJ's words or in WKT. */
export function namedProjection(definition: string): Projection {
  const converter = proj4('WGS84', definition);
  return {
    toMetres: (longitude: number, latitude: number) => converter.forward<[number, number]>([longitude, latitude]),
    toDegrees: (x: number, y: number) => converter.inverse<[number, number]>([x, y]),
  };
}
