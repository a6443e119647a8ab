import { range } from 'd3-array';
import { numberAt } from '../document/raw.ts';
import { single, tuple } from '../fields/specs.ts';
import type { Point } from '../map/viewport.ts';
import { bearing, type Frame } from '../places.ts';
import { onePlace, type ItemKind } from './item-kind.ts';

export interface BodyKind extends ItemKind {
  /** The value under `key` for a body of about this size, at this place. */
  around(centre: Point, radius: number, depth: number): object | undefined;
}

const SEDIMENT = { vp: 2600, vs: 1400, rho: 2100 };
const ELLIPSE_SIDES = 48;
const azimuth = single('Azimuth', 'azimuth', '°', { blank: '0', step: 1, slider: [0, 180] });
const depths = tuple('Depth', 'depth', ['top', 'base'], 'm');

function ellipse(key: string): NonNullable<ItemKind['outline']> {
  return (item: unknown, [centre]: readonly Point[], frame: Frame): Point[] => {
    const [along, across] = [0, 1].map(
      (n) => numberAt(item, [key, 'radii', n]) ?? numberAt(item, [key, 'radius']) ?? 0,
    );
    const turn = (bearing(frame, centre, numberAt(item, [key, 'azimuth']) ?? 0) * Math.PI) / 180;
    return range(ELLIPSE_SIDES + 1).map((side) => {
      const angle = (2 * Math.PI * side) / ELLIPSE_SIDES;
      const [a, b] = [along * Math.cos(angle), across * Math.sin(angle)];
      return [centre[0] + a * Math.sin(turn) + b * Math.cos(turn), centre[1] + a * Math.cos(turn) - b * Math.sin(turn)];
    });
  };
}

const bowl: BodyKind = {
  key: 'bowl',
  label: 'Bowl',
  places: onePlace('Middle', 'point', 'bowl'),
  rows: [tuple('Radii', 'radii', ['along', 'across'], 'm'), azimuth, single('Depth', 'depth', 'm')],
  hint: 'A basin that is half an ellipsoid.',
  glyph: 'square',
  outline: ellipse('bowl'),
  around: ([x, y], radius, depth) => ({ x, y, radii: [radius, radius], depth }),
  placing: {
    icon: 'body',
    label: 'Place a body',
    prefix: 'Body ',
    create: (centre, _to, depth) => ({ bowl: bowl.around(centre, depth, depth / 4), ...SEDIMENT }),
  },
};

const ellipsoid: BodyKind = {
  key: 'ellipsoid',
  label: 'Ellipsoid',
  places: onePlace('Middle', 'position', 'ellipsoid', 'at'),
  rows: [tuple('Radii', 'radii', ['along', 'across', 'up'], 'm'), azimuth],
  glyph: 'square',
  outline: ellipse('ellipsoid'),
  around: ([x, y], radius, depth) => ({ at: { x, y, depth: 2 * depth }, radii: [radius, radius, depth] }),
};

const cylinder: BodyKind = {
  key: 'cylinder',
  label: 'Cylinder',
  places: onePlace('Axis', 'point', 'cylinder'),
  rows: [single('Radius', 'radius', 'm'), depths],
  glyph: 'square',
  outline: ellipse('cylinder'),
  around: ([x, y], radius, depth) => ({ x, y, radius, depth: [0, depth] }),
};

const box: BodyKind = {
  key: 'box',
  label: 'Box',
  places: onePlace('Box', 'area', 'box'),
  rows: [depths],
  glyph: 'square',
  outline: (_, [first, last]) => [first, [last[0], first[1]], last, [first[0], last[1]], first],
  around: ([x, y], radius, depth) => ({ x: [x - radius, x + radius], y: [y - radius, y + radius], depth: [0, depth] }),
};

const basin: BodyKind = {
  key: 'basin',
  label: 'Basin with a floor',
  places: () => [],
  rows: [],
  hint: 'All that lies between the ground and the floor.',
  glyph: 'square',
  around: ([x, y], radius, depth) => ({ bottom: { hills: [{ x, y, height: -depth, width: radius / 2 }] } }),
};

const gridded: BodyKind = {
  key: 'volume',
  label: 'Extent of a grid',
  places: () => [],
  rows: [],
  hint: 'All that its gridded model covers.',
  glyph: 'square',
  around: () => undefined,
};

export const BODIES: { key: string; kinds: readonly BodyKind[] } = {
  key: 'bodies',
  kinds: [bowl, ellipsoid, cylinder, box, basin, gridded],
};
