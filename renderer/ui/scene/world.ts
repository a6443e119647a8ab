import { evenGrid, gridSize, type MeshGrid } from '../../../core/mesh/grid.ts';
import { mendBricks } from '../../../core/mesh/mend-bricks.ts';
import { groundHeight, positionOf } from '../../../core/model/ground.ts';
import { InputError } from '../../../core/model/input-error.ts';
import { expandReceivers } from '../../../core/model/receivers.ts';
import type { Model, Position } from '../../../core/model/schema.ts';
import { sourceOrigin } from '../../../core/model/source-places.ts';
import type { Vec3 } from '../../../core/model/vector.ts';
import { planRun, type Plan } from '../../../core/solver/plan.ts';
import { alongAxes, clamp, toFraction } from './box.ts';
import type { Ground, Medium } from './ground.ts';
import { ImportedGround } from './imported-ground.ts';
import { LatticeGround } from './lattice-ground.ts';
import type { Lens, Pixel } from './lens.ts';
import { partNames, surveyMedia } from './media.ts';
import { cableLines, sourceLines } from './outlines.ts';

export interface Marker {
  readonly name: string;
  /** In fractions of the box, as is `depth`, which is measured from the surface. */
  readonly at: Vec3;
  readonly depth: number;
}

/** What the view shows of a model. */
export interface World {
  readonly name: string;
  readonly ground: Ground;
  /** One for each `part` of a medium. */
  readonly layerNames: readonly string[];
  /** Enough of the ground's media to scale their colours by. They are found when first asked for. */
  media(): readonly Medium[];
  /** The sea's level, as a fraction of the box. */
  readonly seaLevel?: number;
  readonly meshSummary: string;
  readonly sources: readonly Marker[];
  readonly stations: readonly Marker[];
  /** Faults, rising waves and cables, as the two ends of each segment. */
  readonly lines: Readonly<Record<'sources' | 'stations', readonly number[]>>;
  /** Where the slices meet until they are moved. */
  readonly focus: Vec3;
}

/** Past these sizes a slice would take seconds to make, and the layers are drawn without their elements. */
const MOST_ELEMENTS = 10_000_000;
const MOST_IN_A_SLICE = 250_000;
/** Past this, doublings are drawn where the Plan has them, even if rough ground will move one down. */
const MOST_MENDED = 200_000;
const STAND_IN_COLUMNS = [96, 96];
/** How near to a station a click must be, in pixels. */
const REACH = 12;

function planOf(model: Model): Plan | undefined {
  try {
    return planRun(model);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function isDrawable(grid: MeshGrid): boolean {
  const [[nx, ny], nz] = [grid.columns, gridSize(grid)[2]];
  return nx * ny * nz <= MOST_ELEMENTS && Math.max(nx * ny, nx * nz, ny * nz) <= MOST_IN_A_SLICE;
}

function groundOf(model: Model): { ground: Ground; meshSummary: string } {
  const counted = (elements: number): string => `${elements.toLocaleString('en')} elements`;
  const data = model.mesh?.data;
  if (data)
    return { ground: new ImportedGround(model, data), meshSummary: `${counted(data.numbers.length)}, imported` };
  const standIn = (): Ground => {
    const bare: Model = { ...model, mesh: undefined, boundaries: { sides: 'stacey', bottom: 'stacey' } };
    return new LatticeGround(
      bare,
      evenGrid(
        bare,
        STAND_IN_COLUMNS,
        model.layers.map(() => 1),
      ),
      false,
    );
  };
  const plan = planOf(model);
  if (!plan?.grid) return { ground: standIn(), meshSummary: 'No mesh until the model’s errors are mended' };
  const { grid, elements, spongeElements } = plan;
  const summary = counted(elements - spongeElements) + (spongeElements ? ', and a sponge outside' : '');
  if (!isDrawable(grid))
    return { ground: standIn(), meshSummary: `${summary}: too many to draw, so only the layers are shown` };
  const mayFold = typeof model.terrain === 'object' && !model.mesh?.doublings && elements <= MOST_MENDED;
  return { ground: new LatticeGround(model, mayFold ? mendBricks(model, grid) : grid, true), meshSummary: summary };
}

export function worldOf(model: Model): World {
  const { ground, meshSummary } = groundOf(model);
  const marker = (name: string, position: Position): Marker => {
    const point = positionOf(model, position);
    const depth = (groundHeight(model, point[0], point[1]) - point[2]) / ground.box.size[2];
    return { name, at: alongAxes((axis) => toFraction(ground.box, axis, point[axis])), depth };
  };
  const receivers = expandReceivers(model);
  const oneNetwork = model.receivers.every(({ network }) => network === model.receivers[0].network);
  const sources = model.sources.map((source, index) =>
    marker(source.name ?? (model.sources.length > 1 ? `Source ${index + 1}` : 'Source'), sourceOrigin(model, source)),
  );
  const focus = focusOf(sources[0], ground);
  const inBox = (points: readonly Vec3[]): number[] =>
    points.flatMap((point) => alongAxes((axis) => toFraction(ground.box, axis, point[axis])));
  let media: Medium[] | undefined;
  return {
    name: model.name,
    ground,
    meshSummary,
    layerNames: partNames(model),
    media: () => (media ??= surveyMedia(ground, focus)),
    seaLevel: model.sea && toFraction(ground.box, 2, model.sea.level),
    sources,
    stations: receivers.map(({ network, name, at }) => marker(oneNetwork ? name : `${network}.${name}`, at)),
    lines: { sources: inBox(sourceLines(model)), stations: inBox(cableLines(model)) },
    focus,
  };
}

/** Through the source unless it is by a wall, and well below it, so that the upright slices show its whole pattern. */
function focusOf({ at }: Marker, { relief }: Ground): Vec3 {
  const [x, y] = at.map((fraction) => (fraction > 0.05 && fraction < 0.95 ? fraction : 0.5));
  return [x, y, 0.4 * clamp(at[2], 0.25, relief.lowest)];
}

/** In CSS pixels. Markers shrink as they multiply, so that a dense array leaves the waves in sight. */
export function markerDiameter(world: World, kind: 'sources' | 'stations'): number {
  return clamp(75 / Math.sqrt(world[kind].length), 5.5, kind === 'sources' ? 24 : 17);
}

/** The index of the station nearest to a pixel, if one is within reach. */
export function stationAt(world: World, lens: Lens, [x, y]: Pixel): number | undefined {
  let nearest: { index?: number; distance: number } = { distance: REACH };
  for (const [index, { at }] of world.stations.entries()) {
    const pixel = lens.project(at);
    const distance = Math.hypot(pixel[0] - x, pixel[1] - y);
    if (distance < nearest.distance) nearest = { index, distance };
  }
  return nearest.index;
}
