import { northAt } from './geography.ts';
import { positionOf } from './ground.ts';
import type { Body, Model, Surface } from './schema.ts';
import { heightAt } from './surface.ts';
import { type Extent, EVERYWHERE, surveyColumns, type Range } from './survey.ts';
import { rangeOf, type ReadVolume, volumeFrame, volumeOf } from './volume.ts';

export const BODY_SHAPES = ['basin', 'bowl', 'ellipsoid', 'cylinder', 'box'] as const;

/** The room that a body takes. */
export interface Shape {
  /** How far a point lies below the body's top; NaN outside it. `ground` is the z of the ground above the point. */
  readonly depthWithin: (x: number, y: number, z: number, ground: number) => number;
  /** Ranges that hold all of it. */
  readonly extent: Extent & { readonly x: Range; readonly y: Range };
}

const ALL: Range = [-Infinity, Infinity];
const UNBOUNDED = { ...EVERYWHERE, x: ALL, y: ALL };

/**
 * A basin's rim is left out where it is thinner than this share of its S wavelength. A node at the surface stands for a
 * twentieth of its element, so a film of sediment that the waves cannot feel would otherwise count as a layer.
 */
const THINNEST_BASIN = 1 / 40;

/** A shape from the ground down to a thickness that varies over the map. */
function hollow(thicknessAt: (x: number, y: number, ground: number) => number, thinnest: number): Shape['depthWithin'] {
  return (x, y, z, ground) => {
    const thickness = thicknessAt(x, y, ground);
    const depth = Math.max(ground - z, 0);
    return thickness > thinnest && depth <= thickness ? depth : NaN;
  };
}

function basinShape(model: Model, bottom: Surface, thinnest: number): Shape {
  let [thickest, lowest] = [-Infinity, Infinity];
  for (const { x, y, heights } of surveyColumns(model)) {
    const base = heightAt(bottom, x, y);
    [thickest, lowest] = [Math.max(thickest, heights[0] - base), Math.min(lowest, base)];
  }
  const depth: Range = [0, thickest > thinnest ? thickest : -1];
  return {
    depthWithin: hollow((x, y, ground) => ground - heightAt(bottom, x, y), thinnest),
    extent: { ...UNBOUNDED, z: [lowest, Infinity], depth, belowTop: depth },
  };
}

/** 1 − r² on the map, where r is 1 on an ellipse, and the rectangle about that ellipse. */
function ellipse(
  model: Model,
  centre: { x: number; y: number },
  { radii: [along, across], azimuth }: { radii: readonly number[]; azimuth: number },
): { inside: (x: number, y: number) => number; x: Range; y: Range } {
  const turn = ((azimuth + northAt(model, centre.x, centre.y)) * Math.PI) / 180;
  const [sine, cosine] = [Math.sin(turn), Math.cos(turn)];
  const [width, length] = [Math.hypot(along * sine, across * cosine), Math.hypot(along * cosine, across * sine)];
  return {
    inside: (x, y) =>
      1 -
      (((x - centre.x) * sine + (y - centre.y) * cosine) / along) ** 2 -
      (((x - centre.x) * cosine - (y - centre.y) * sine) / across) ** 2,
    x: [centre.x - width, centre.x + width],
    y: [centre.y - length, centre.y + length],
  };
}

function bowlShape(model: Model, bowl: NonNullable<Body['bowl']>, thinnest: number): Shape {
  const { inside, ...area } = ellipse(model, bowl, bowl);
  return {
    depthWithin: hollow((x, y) => bowl.depth * Math.sqrt(Math.max(inside(x, y), 0)), thinnest),
    extent: { ...EVERYWHERE, ...area, depth: [0, bowl.depth], belowTop: [0, bowl.depth] },
  };
}

function ellipsoidShape(model: Model, ellipsoid: NonNullable<Body['ellipsoid']>): Shape {
  const { inside, ...area } = ellipse(model, ellipsoid.at, ellipsoid);
  const [middle, height] = [positionOf(model, ellipsoid.at)[2], ellipsoid.radii[2]];
  return {
    depthWithin: (x, y, z) => (((z - middle) / height) ** 2 <= inside(x, y) ? middle + height - z : NaN),
    extent: { ...EVERYWHERE, ...area, z: [middle - height, middle + height], belowTop: [0, 2 * height] },
  };
}

/** An outline on the map, between two depths or two heights. */
function prism(
  covers: (x: number, y: number) => boolean,
  { x, y, z, depth = z ? undefined : EVERYWHERE.depth }: { x: Range; y: Range; depth?: Range; z?: Range },
): Shape {
  const [first, last] = depth ?? z ?? ALL;
  return {
    depthWithin(east, north, up, ground) {
      const below = depth ? Math.max(ground - up, 0) - first : last - up;
      return below >= 0 && below <= last - first && covers(east, north) ? below : NaN;
    },
    extent: {
      x,
      y,
      z: z ?? ALL,
      depth: depth ?? EVERYWHERE.depth,
      belowTop: depth?.[0] === 0 ? depth : [0, last - first],
    },
  };
}

/** All that a gridded model covers. An axis with a single node has no ends. */
function volumeShape(model: Model, volume: ReadVolume): Shape {
  const { across, level, followsGround } = volumeFrame(model, volume);
  const [us, vs, ws] = volume.data.axes.map((axis): Range =>
    axis.length > 1 ? [axis[0], axis[axis.length - 1]] : ALL,
  );
  const holds = (range: Range, value: number): boolean => value >= range[0] && value <= range[1];
  // Turning z into a level is its own inverse.
  const heights = ws.map((w) => level(w, 0));
  return {
    depthWithin(x, y, z, ground) {
      if (!holds(ws, level(z, ground))) return NaN;
      const [u, v] = across(x, y);
      return holds(us, u) && holds(vs, v) ? 0 : NaN;
    },
    extent: {
      ...UNBOUNDED,
      ...(volume.coordinates !== 'degrees' && { x: us, y: vs }),
      ...(followsGround ? { depth: ws } : { z: [Math.min(...heights), Math.max(...heights)] }),
    },
  };
}

export function shapeOf(model: Model, body: Body): Shape {
  const { basin, bowl, ellipsoid, cylinder, box } = body;
  const volume = volumeOf(model, body);
  const slowest = Math.max(volume ? rangeOf(volume.data.vs)[0] : body.vs, model.minimumVs ?? 0);
  const thinnest = (THINNEST_BASIN * slowest) / model.frequency;
  if (basin) return basinShape(model, basin.bottom, thinnest);
  if (bowl) return bowlShape(model, bowl, thinnest);
  if (ellipsoid) return ellipsoidShape(model, ellipsoid);
  if (cylinder) {
    const { inside, ...area } = ellipse(model, cylinder, { radii: [cylinder.radius, cylinder.radius], azimuth: 0 });
    return prism((x, y) => inside(x, y) >= 0, { ...cylinder, ...area });
  }
  if (box) return prism((x, y) => x >= box.x[0] && x <= box.x[1] && y >= box.y[0] && y <= box.y[1], box);
  if (volume) return volumeShape(model, volume);
  throw new TypeError('The body has no shape.');
}

const shared = ([a, b]: Range, [c, d]: Range): Range => [Math.max(a, c), Math.min(b, d)];

/** The part of a stretch of ground that a body may take, if there is any. Merely touching does not count. */
export function overlapOf({ extent }: Shape, { domain }: Model, ground: Extent): Extent | undefined {
  const meets = (body: Range, other: Range): boolean =>
    body[0] < body[1] &&
    (other[0] === other[1] ? body[0] <= other[0] && other[0] <= body[1] : body[0] < other[1] && other[0] < body[1]);
  const inside = meets(extent.x, domain.x) && meets(extent.y, domain.y);
  if (!inside || !meets(extent.z, ground.z) || !meets(extent.depth, ground.depth)) return undefined;
  const [z, depth] = [shared(extent.z, ground.z), shared(extent.depth, ground.depth)];
  const fromGround = extent.belowTop === extent.depth;
  return { z, depth, belowTop: fromGround ? depth : extent.belowTop };
}
