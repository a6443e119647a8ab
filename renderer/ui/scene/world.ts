import { evenGrid, gridSize, type MeshGrid } from '../../../core/mesh/grid.ts';
import { groundHeight, positionOf } from '../../../core/model/ground.ts';
import { InputError } from '../../../core/model/input-error.ts';
import { expandReceivers } from '../../../core/model/receivers.ts';
import type { Model, Position } from '../../../core/model/schema.ts';
import { sourceOrigin } from '../../../core/model/source-places.ts';
import type { Vec3 } from '../../../core/model/vector.ts';
import { planRun } from '../../../core/solver/plan.ts';
import { alongAxes, clamp, toFraction } from './box.ts';
import type { Ground } from './ground.ts';
import { LayeredGround } from './layered-ground.ts';
import type { Lens, Pixel } from './lens.ts';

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
  /** One for each of the ground's media. */
  readonly layerNames: readonly string[];
  readonly meshSummary: string;
  readonly sources: readonly Marker[];
  readonly stations: readonly Marker[];
  /** Where the slices meet until they are moved. */
  readonly focus: Vec3;
}

/** Past these sizes a slice would take seconds to make, and the layers are drawn without their elements. */
const MOST_ELEMENTS = 10_000_000;
const MOST_IN_A_SLICE = 250_000;
const STAND_IN_COLUMNS = [96, 96];
/** How near to a station a click must be, in pixels. */
const REACH = 12;

function plannedGrid(model: Model): MeshGrid | undefined {
  try {
    const { grid } = planRun(model);
    const bare: Model = { ...model, boundaries: { sides: 'stacey', bottom: 'stacey' } };
    return grid && evenGrid(bare, grid.columns, grid.layerElements);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function groundOf(model: Model): { ground: Ground; meshSummary: string } {
  const grid = plannedGrid(model);
  const standIn = (): Ground => {
    const layerElements = model.layers.map(() => 1);
    return new LayeredGround(model, evenGrid(model, STAND_IN_COLUMNS, layerElements), false);
  };
  if (!grid) return { ground: standIn(), meshSummary: 'No mesh until the model’s errors are mended' };
  const [nx, ny, nz] = gridSize(grid);
  const summary = `${nx} × ${ny} × ${nz} elements`;
  if (nx * ny * nz > MOST_ELEMENTS || Math.max(nx * ny, nx * nz, ny * nz) > MOST_IN_A_SLICE) {
    return { ground: standIn(), meshSummary: `${summary}: too many to draw, so only the layers are shown` };
  }
  return { ground: new LayeredGround(model, grid, true), meshSummary: summary };
}

export function worldOf(model: Model): World {
  const { ground, meshSummary } = groundOf(model);
  const marker = (name: string, position: Position): Marker => {
    const point = positionOf(model, position);
    const depth = (groundHeight(model, point[0], point[1]) - point[2]) / ground.box.size[2];
    return { name, at: alongAxes((axis) => toFraction(ground.box, axis, point[axis])), depth };
  };
  const { layers } = model;
  const receivers = expandReceivers(model);
  const oneNetwork = model.receivers.every(({ network }) => network === model.receivers[0].network);
  const sources = model.sources.map((source, index) =>
    marker(source.name ?? (model.sources.length > 1 ? `Source ${index + 1}` : 'Source'), sourceOrigin(model, source)),
  );
  return {
    name: model.name,
    ground,
    meshSummary,
    layerNames: ground.media.map((_, index) =>
      index < layers.length ? (layers[index].name ?? `Layer ${index + 1}`) : `Region ${index + 1 - layers.length}`,
    ),
    sources,
    stations: receivers.map(({ network, name, at }) => marker(oneNetwork ? name : `${network}.${name}`, at)),
    focus: focusOf(sources[0], ground),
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
