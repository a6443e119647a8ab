import { min } from 'd3-array';
import { northAt } from '../../model/geography.ts';
import { InputError } from '../../model/input-error.ts';
import { LIMITS } from '../../model/limits.ts';
import { cutFault } from '../../model/rupture.ts';
import type { Model, Position, Source, Subfault } from '../../model/schema.ts';
import { faultAxes, listedSubfaults } from '../../model/sources.ts';
import { distance, type Vec3 } from '../../model/vector.ts';
import type { SolidGround } from './ground.ts';
import type { Focus } from './foci.ts';
import { finenessOf, mapSide } from './sizing.ts';

/** Elements between a point source and the nearest place that is measured, were they all as small as its own. */
const ROUND_POINT = 4;
/** Slip that is spread out needs fewer. */
const ROUND_FAULT = 2;
/** Where a fault reaches the ground, elements along its shorter side; but no more than so many along its longer. */
const ACROSS_FAULT = 8;
const ALONG_FAULT = 64;
/** Point sources to the width of the smallest element that a fault passes through. */
const POINTS_PER_ELEMENT = 5;
/** As shares of the map's side: the least depth that a point source is meshed for, and the least gap to a station. */
const SHALLOWEST = 1 / 100;
const CLOSEST = 1 / 10_000;

/** A source as the static mesh takes it, and the places at which it needs small elements. */
export interface StaticSource {
  readonly source: Source;
  readonly foci: readonly Focus[];
}

export function placeOf(ground: SolidGround, { x, y, z, depth = 0 }: Position): Vec3 {
  return [x, y, z ?? ground.levelsAt(x, y)[0] - depth];
}

function depthOf(ground: SolidGround, [x, y, z]: Vec3): number {
  return Math.max(ground.topsAt(x, y)[0] - z, 0);
}

function pointFocus(model: Model, ground: SolidGround, at: Position, stations: readonly Vec3[]): Focus {
  const position = placeOf(ground, at);
  const side = mapSide(model);
  const gaps = stations.map((station) => distance(station, position)).filter((gap) => gap > CLOSEST * side);
  const clearance = Math.min(Math.max(depthOf(ground, position), SHALLOWEST * side), min(gaps) ?? Infinity);
  return { position, width: clearance / ROUND_POINT / finenessOf(model) };
}

function slipFoci(model: Model, ground: SolidGround, subfaults: readonly Subfault[], finest: number): Focus[] {
  return subfaults.map(({ at }) => {
    const position = placeOf(ground, at);
    return { position, width: Math.max(depthOf(ground, position) / ROUND_FAULT, finest) / finenessOf(model) };
  });
}

/** A subfault with an area is a square of even slip, so near the ground it is cut into many points. */
function cutSubfault(
  model: Model,
  ground: SolidGround,
  subfault: Subfault,
  mostParts: number,
  finest: number,
): Subfault[] {
  const { at, area = 0, moment, dip } = subfault;
  const side = Math.sqrt(area);
  const [{ position, width }] = slipFoci(model, ground, [subfault], finest);
  const parts = Math.min(Math.ceil((POINTS_PER_ELEMENT * side) / width), mostParts);
  if (parts <= 1) return [subfault];
  const { alongStrike, upDip } = faultAxes({ strike: subfault.strike + northAt(model, at.x, at.y), dip });
  const shares = { area: area / parts ** 2, ...(moment !== undefined && { moment: moment / parts ** 2 }) };
  return Array.from({ length: parts ** 2 }, (_, part) => {
    const [along, up] = [part % parts, Math.floor(part / parts)].map((index) => side * ((index + 0.5) / parts - 0.5));
    const [x, y, z] = position.map((middle, axis) => middle + along * alongStrike[axis] + up * upDip[axis]);
    return { ...subfault, ...shares, at: { x, y, z: Math.min(z, ground.topsAt(x, y)[0]) } };
  });
}

function listedSource(model: Model, ground: SolidGround, source: Source, stations: readonly Vec3[]): StaticSource {
  const given = listedSubfaults(source);
  const [patches, points] = [given.filter(({ area }) => area), given.filter(({ area }) => !area)];
  const finest = Math.sqrt(patches.reduce((sum, { area = 0 }) => sum + area, 0)) / (2 * ACROSS_FAULT);
  const mostParts = Math.floor(Math.sqrt(LIMITS.sources / given.length));
  const parts = patches.flatMap((patch) => cutSubfault(model, ground, patch, mostParts, finest));
  // Many points in a row stand for a fault, and seeking the nearest station to each would take too long.
  const near = points.length * stations.length < LIMITS.values ? stations : [];
  return {
    source: { ...source, subfaults: { list: [...parts, ...points] } },
    foci: [...slipFoci(model, ground, parts, finest), ...points.map(({ at }) => pointFocus(model, ground, at, near))],
  };
}

export function staticSource(
  model: Model,
  ground: SolidGround,
  index: number,
  stations: readonly Vec3[],
): StaticSource {
  const source = model.sources[index];
  const { at, fault, planeWave, pressure } = source;
  if (planeWave || pressure !== undefined) {
    throw new InputError({
      field: ['sources', index, planeWave ? 'planeWave' : 'pressure'],
      message: `${planeWave ? 'A plane wave' : 'A pressure in water'} leaves no permanent displacement.`,
      remedy: 'Use a fault, a mechanism, a tensor, an inflation or a force.',
    });
  }
  if (!at) return listedSource(model, ground, source, stations);
  if (!fault) return { source, foci: [pointFocus(model, ground, at, stations)] };
  const [shorter, longer] = [fault.length, fault.width].sort((a, b) => a - b);
  const finest = Math.max(shorter / ACROSS_FAULT, longer / ALONG_FAULT);
  const sketch = cutFault(model, { ...fault, spacing: finest / finenessOf(model) / 2 }, at, 1);
  const foci = sketch.length > 0 ? slipFoci(model, ground, sketch, finest) : [pointFocus(model, ground, at, [])];
  const spacing = Math.min(shorter, min(foci, ({ width }) => width) ?? Infinity) / POINTS_PER_ELEMENT;
  return { source: { ...source, fault: { ...fault, spacing } }, foci };
}
