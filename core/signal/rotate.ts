import { northAt } from '../model/geography.ts';
import type { Model } from '../model/schema.ts';
import type { Samples } from '../model/traces.ts';
import type { Vec3 } from '../model/vector.ts';

/** Closer than this to the epicentre, in metres, a station's direction is only rounding. */
const EPICENTRE_RADIUS = 1e-6;

/** Where a station lies as seen from a source. */
export interface Bearing {
  /** Along the map, in metres. */
  readonly epicentral: number;
  /** In a straight line, in metres. */
  readonly hypocentral: number;
  /** Degrees clockwise from north, 0 to 360. */
  readonly azimuth: number;
  /** A station straight above or below the source has no azimuth. It is given 0: radial is north, transverse east. */
  readonly onEpicentre: boolean;
}

/** `north` is in degrees clockwise from the y axis. */
export function bearingOf(source: Vec3, station: Vec3, north: number = 0): Bearing {
  const [x, y] = [station[0] - source[0], station[1] - source[1]];
  const epicentral = Math.hypot(x, y);
  const onEpicentre = epicentral < EPICENTRE_RADIUS;
  const azimuth = onEpicentre ? 0 : ((Math.atan2(x, y) * 180) / Math.PI - north + 360) % 360;
  return { epicentral, hypocentral: Math.hypot(epicentral, station[2] - source[2]), azimuth, onEpicentre };
}

/** The azimuth to rotate a station's traces by. It goes by the station's own north, since meridians converge. */
export function radialAzimuth(model: Pick<Model, 'domain'>, source: Vec3, station: Vec3): number {
  return bearingOf(source, station, northAt(model, station[0], station[1])).azimuth;
}

/** The motion away from the source, for a station at `azimuth` degrees from it. */
export function radial(east: Samples, north: Samples, azimuth: number): Float64Array {
  const angle = (azimuth * Math.PI) / 180;
  const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
  const values = new Float64Array(east.length);
  for (let n = 0; n < values.length; n++) values[n] = sine * east[n] + cosine * north[n];
  return values;
}

/** The motion along the radial turned 90° clockwise, seen from above. */
export function transverse(east: Samples, north: Samples, azimuth: number): Float64Array {
  return radial(east, north, azimuth + 90);
}
