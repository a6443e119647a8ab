import type { Point } from '../map/viewport.ts';
import { coordinatesOf, frameAround, middleOf, switchUnits, withPlaces } from '../places.ts';
import type { Frame } from '../places.ts';
import { choose, set } from './changes.ts';
import type { Change } from './changes.ts';
import { valueAt } from './raw.ts';

export const ANCHOR_KEYS = ['origin', 'utmZone'];
const NULL_ISLAND = { latitude: 0, longitude: 0 };
/** What may hold places. The x and y of a mesh's regions count elements, and are none. */
const PLACED = [['terrain'], ['layers'], ['bodies'], ['sources'], ['receivers'], ['mesh', 'voids']];

/** Ties x and y to the Earth by an origin or a UTM zone, near where the domain is now; or by neither. */
export function anchorBy(key: string, frame: Frame): Change[] {
  if (!ANCHOR_KEYS.includes(key)) return ANCHOR_KEYS.map((other) => set(['domain', other], undefined));
  const place = frame.projection ? coordinatesOf([middleOf(frame)], frame, true) : NULL_ISLAND;
  const zone = (Math.floor((Number(place.longitude) + 180) / 6) % 60) + 1;
  return [choose(['domain'], key, key === 'origin' ? place : Number(place.latitude) < 0 ? -zone : zone, ANCHOR_KEYS)];
}

/** Gives the domain in its other units, and leaves everything where it is within it. */
export function switchDomainUnits(data: Record<string, unknown>, frame: Frame): Change[] {
  const { domain } = data;
  if (valueAt(domain, ['origin']) ?? valueAt(domain, ['utmZone'])) return switchUnits(['domain'], domain, true, frame);
  if (frame.inDegrees) {
    return [...switchUnits(['domain'], domain, true, frame), set(['domain', 'origin'], frame.domain.origin)];
  }
  // In degrees, metres count from the domain's middle, and follow it to wherever the user then puts it.
  const [east, north] = middleOf(frame);
  const centred = (points: Point[]): object =>
    coordinatesOf(
      points.map(([x, y]) => [x - east, y - north]),
      frame,
      false,
    );
  const shifts = (east || north ? PLACED : []).flatMap((path) => {
    const shifted = withPlaces(valueAt(data, path), frame, centred);
    return shifted === valueAt(data, path) ? [] : set(path, shifted);
  });
  const onEarth = frameAround({ ...frame.domain, origin: NULL_ISLAND });
  return [...shifts, ...switchUnits(['domain'], withPlaces(domain, frame, centred), true, onEarth)];
}
