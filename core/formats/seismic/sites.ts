import { degreesAt, northAt } from '../../model/geography.ts';
import { groundHeight } from '../../model/ground.ts';
import { expandReceivers } from '../../model/receivers.ts';
import type { Model, Position } from '../../model/schema.ts';
import type { Vec3 } from '../../model/vector.ts';
import { bearingOf } from '../../signal/rotate.ts';
import type { ExportedRun } from '../exported-run.ts';

/** A source's or station's place on the Earth. */
export interface Site {
  readonly position: Vec3;
  readonly latitude: number;
  readonly longitude: number;
  /** Metres below the ground. */
  readonly depth: number;
  /** The true azimuth of the model's north there. It is 0 unless that north is the map's y axis. */
  readonly north: number;
}

/** With its bearings from the first source: metres on the map, and degrees from true north. */
export interface StationSite extends Site {
  readonly distance: number;
  readonly azimuth: number;
  readonly backAzimuth: number;
}

export interface Sites {
  /** If not, the degrees are those of a model whose x and y count from 0° N, 0° E. */
  readonly onEarth: boolean;
  readonly sources: readonly Site[];
  readonly stations: readonly StationSite[];
}

export function compassAngle(degrees: number): number {
  return (Number((degrees % 360).toFixed(6)) + 360) % 360;
}

/** An imported mesh has a surface of its own, so there only a stated depth is known. */
function depthOf(model: Model, [x, y, z]: Vec3, stated: Position | undefined): number {
  if (stated && stated.z === undefined) return stated.depth ?? 0;
  return model.mesh?.file ? 0 : Math.max(groundHeight(model, x, y) - z, 0);
}

export function sitesOf({ model, sources, traces }: ExportedRun): Sites {
  const onEarth = degreesAt(model, model.domain.x[0], model.domain.y[0]) !== undefined;
  const anchor = onEarth ? {} : { origin: { latitude: 0, longitude: 0 } };
  const map = { domain: { ...model.domain, ...anchor, north: 'geographic' as const } };
  const trueNorth = ([x, y]: Vec3): number => (onEarth ? northAt(map, x, y) : 0);
  const siteOf = (position: Vec3, stated: Position | undefined): Site => ({
    position,
    ...(degreesAt(map, position[0], position[1]) ?? { latitude: 0, longitude: 0 }),
    depth: depthOf(model, position, stated),
    north: northAt(model, position[0], position[1]) - trueNorth(position),
  });
  const stated = new Map(expandReceivers(model).map(({ network, name, at }) => [`${network}.${name}`, at]));
  const origin = sources[0].position;
  const northAtOrigin = trueNorth(origin);
  return {
    onEarth,
    sources: sources.map(({ position }, index) =>
      siteOf(position, model.sources[index].fault ? undefined : model.sources[index].at),
    ),
    stations: traces.stations.map(({ network, name, position }) => {
      const { epicentral, azimuth } = bearingOf(origin, position);
      return {
        ...siteOf(position, stated.get(`${network}.${name}`)),
        distance: epicentral,
        azimuth: compassAngle(azimuth - northAtOrigin),
        backAzimuth: compassAngle(azimuth + 180 - trueNorth(position)),
      };
    }),
  };
}

export const OFF_EARTH =
  'The model is not tied to the Earth, so StationXML and QuakeML put x = y = 0 at 0° N, 0° E. Give domain.origin to place it.';
