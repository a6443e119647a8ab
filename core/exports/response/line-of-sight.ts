import type { Look } from '../../model/schema/responses.ts';
import type { Vec3 } from '../../model/vector.ts';

const DEGREE = Math.PI / 180;

/** The unit vector from the ground to the radar: east, north and up. */
function towardsRadar({ azimuth, incidence }: Look): Vec3 {
  const level = Math.sin(incidence * DEGREE);
  return [-level * Math.sin(azimuth * DEGREE), -level * Math.cos(azimuth * DEGREE), Math.cos(incidence * DEGREE)];
}

/** Metres towards the radar, of vectors laid out [point][component]. */
export function lineOfSight(vectors: ArrayLike<number>, look: Look): Float32Array {
  const [east, north, up] = towardsRadar(look);
  return Float32Array.from(
    { length: vectors.length / 3 },
    (_, point) => east * vectors[3 * point] + north * vectors[3 * point + 1] + up * vectors[3 * point + 2],
  );
}

/** The change of phase, from −π to π. It grows with the range, by a turn for half a wavelength. */
export function fringes(towards: Float32Array, { wavelength }: Look): Float32Array {
  return towards.map((metres) => {
    const turns = (-2 * metres) / wavelength;
    return 2 * Math.PI * (turns - Math.round(turns));
  });
}
