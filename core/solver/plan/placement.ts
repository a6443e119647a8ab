import { boundariesOf } from '../../model/boundaries.ts';
import { layerAt, materialsOf, positionOf } from '../../model/ground.ts';
import type { FieldPath, Problem } from '../../model/input-error.ts';
import { resolvePulse } from '../../model/pulse.ts';
import type { ExpandedReceiver } from '../../model/receivers.ts';
import type { Model, Position, Source } from '../../model/schema.ts';
import { sourceOutline } from '../../model/source-places.ts';
import { between } from '../../model/surface.ts';
import { distance, type Vec3 } from '../../model/vector.ts';
import { figure, quote } from '../../model/wording.ts';
import { meshedHeight } from './relief.ts';
import type { Resolution } from './resolution.ts';

/** A source or station, as a message names it. */
export interface NamedPoint {
  readonly label: string;
  readonly at: Position;
  readonly field: FieldPath;
}

/** The points that bound each source. */
export function namedSources(model: Model): (NamedPoint & { readonly source: Source })[] {
  return model.sources.flatMap((source, index) => {
    const key = source.fault ? 'fault' : source.subfaults ? 'subfaults' : 'at';
    const label = `${key === 'at' ? 'Source' : 'Part of source'} ${source.name ? quote(source.name) : index + 1}`;
    const field = ['sources', index, key];
    return sourceOutline(model, source).map((at) => ({ label, at, field, source }));
  });
}

export function namedStations(stations: readonly ExpandedReceiver[]): NamedPoint[] {
  return stations.map(({ network, name, at, field }) => ({
    label: `Station ${quote(`${network}.${name}`)}`,
    at,
    field,
  }));
}

/** A line or grid of stations is one field, and one message about it is enough. */
export function* oncePerField(
  points: readonly NamedPoint[],
  check: (point: NamedPoint) => Problem | undefined,
): Generator<Problem> {
  let reported: FieldPath | undefined;
  for (const point of points) {
    const problem = point.field === reported ? undefined : check(point);
    if (!problem) continue;
    reported = point.field;
    yield problem;
  }
}

export function outsideMap({ domain }: Model, { label, at, field }: NamedPoint): Problem | undefined {
  const within = (axis: 'x' | 'y', value: number): boolean => value >= domain[axis][0] && value <= domain[axis][1];
  const axis = (['x', 'y'] as const).find((key) => !within(key, at[key]));
  if (!axis) return undefined;
  const swapped = within('x', at.y) && within('y', at.x);
  return {
    field,
    message: `${label} is outside the mesh: its ${axis} is ${figure(at[axis])}, and the domain runs from ${figure(domain[axis][0])} to ${figure(domain[axis][1])}.`,
    remedy: `Move it inside or widen the domain.${swapped ? ' With x (east) and y (north) swapped it would be inside.' : ''}`,
  };
}

/** The width, length and height of the elements about a point; none in an imported mesh. */
function elementAround(model: Model, { outline }: Resolution, point: Vec3): number[] {
  if (!outline) return [0, 0, 0];
  const { layer, top, base } = layerAt(model, point);
  const courses = outline.courses.filter((course) => course.layer === layer);
  const { height, stride } = courses.find((course) => between(top, base, course.base) <= point[2]) ?? courses[0];
  const { x, y } = model.domain;
  return [...[x, y].map(([low, high], axis) => (stride * (high - low)) / outline.columns[axis]), height];
}

/** Points that are clearly in the air or under the floor. The run decides the close cases, in the mesh itself. */
export function outsideColumn(
  model: Model,
  resolution: Resolution,
  { label, at, field }: NamedPoint,
): Problem | undefined {
  if (!resolution.outline) return undefined;
  const ground = meshedHeight(model, model.terrain ?? 0, resolution.outline.columns, at.x, at.y);
  const z = at.z ?? ground - (at.depth ?? 0);
  const [floor, top] = [-model.domain.depth, Math.max(ground, model.sea?.level ?? -Infinity)];
  if (z <= top && z >= floor) return undefined;
  if (Math.max(z - top, floor - z) <= 0.01 * elementAround(model, resolution, [at.x, at.y, z])[2]) return undefined;
  return z > ground
    ? {
        field,
        message: `${label} is ${figure(z - top)} m above the ${top > ground ? 'sea' : 'ground'}, outside the mesh.`,
        remedy: 'Give it a depth of 0 or more: depth is positive downwards, and z upwards.',
      }
    : {
        field,
        message: `${label} is ${figure(floor - z)} m below the floor, outside the mesh.`,
        remedy: 'Raise it, or make the domain deeper.',
      };
}

function* sourceWarnings(
  model: Model,
  resolution: Resolution,
  sources: ReturnType<typeof namedSources>,
): Generator<Problem> {
  const { sides, bottom } = boundariesOf(model);
  const { x: xs, y: ys, depth } = model.domain;
  let nearSide: FieldPath | undefined;
  for (const { label, at, field, source } of sources) {
    const [x, y, z] = positionOf(model, at);
    const { layer, top, base } = layerAt(model, [x, y, z]);
    const toInterface = Math.min(layer > 0 ? top - z : Infinity, layer < model.layers.length - 1 ? z - base : Infinity);
    if ((source.mechanism ?? source.tensor) && toInterface < 1e-6 * (top - base)) {
      yield {
        field,
        message: `${label} lies on an interface, where a moment's waves depend on which side it is in.`,
        remedy: 'Move it a little into the layer that you mean.',
      };
    }
    if (source.pressure !== undefined && z >= Math.max(model.sea?.level ?? -Infinity, top) && layer === 0) {
      yield {
        field,
        message: `${label} lies on the water's surface, where the pressure is held at zero, so it sends no waves.`,
        remedy: 'Lower it into the water.',
      };
    }
    const toSide = sides === 'stacey' ? Math.min(x - xs[0], xs[1] - x, y - ys[0], ys[1] - y) : Infinity;
    const clearance = Math.min(toSide, bottom === 'stacey' ? z + depth : Infinity);
    if (clearance < resolution.wavelength && field !== nearSide) {
      nearSide = field;
      yield {
        field,
        message: `${label} is ${figure(clearance)} m from an absorbing boundary, which reflects much of what starts so near.`,
        remedy: `Enlarge the domain to leave at least a wavelength, ${figure(resolution.wavelength)} m.`,
      };
    }
  }
}

/** Comparing every station with every source is left out when it would hold up the Plan. */
const MOST_PAIRS = 2_000_000;

/** Doubts about where sources and stations lie. */
export function* placementWarnings(
  model: Model,
  resolution: Resolution,
  stations: readonly NamedPoint[],
): Generator<Problem> {
  const sources = namedSources(model);
  yield* sourceWarnings(model, resolution, sources);
  if (sources.length === 0 || sources.length * stations.length > MOST_PAIRS) return;
  const fastest = Math.max(...materialsOf(model).map(({ material }) => material.vs || material.vp), model.sea?.vp ?? 0);
  const origins = sources.map(({ source, at }) => {
    const position = positionOf(model, at);
    const pulse = resolvePulse(source, model);
    const isPoint = !source.fault && !source.subfaults;
    const element = isPoint ? elementAround(model, resolution, position) : [0, 0, 0];
    return { position, element, time: 'centre' in pulse ? pulse.centre : pulse.onset };
  });
  yield* oncePerField(stations, ({ label, at, field }) => {
    const point = positionOf(model, at);
    const near = origins.some(({ position, element }) =>
      element.every((edge, axis) => Math.abs(point[axis] - position[axis]) < edge),
    );
    if (!near) return undefined;
    return {
      field,
      message: `${label} is within an element of a source, where the mesh cannot follow the field of a point.`,
      remedy: 'Move it farther away, or refine the mesh; other stations are not affected.',
    };
  });
  const arrival = (point: Vec3): number =>
    origins.reduce(
      (first, { position, time }) => Math.min(first, time + distance(position, point) / fastest),
      Infinity,
    );
  const arrivals = stations.map(({ at }) => arrival(positionOf(model, at)));
  const latest = arrivals.reduce((most, time) => Math.max(most, time), -Infinity);
  const start = model.time?.start ?? 0;
  const isLayered = materialsOf(model).every(({ material }) => !material.gradient && !material.volume);
  if (isLayered && latest > start + model.duration) {
    yield {
      field: ['duration'],
      message: `${stations[arrivals.indexOf(latest)].label} gets no S wave before ${figure(latest)} s, and the run ends at ${figure(start + model.duration)} s.`,
      remedy: `Make the duration longer than ${figure(latest - start)} s, and longer still for surface waves.`,
    };
  }
}
