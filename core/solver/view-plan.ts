import type { MeshLocator } from '../mesh/locate.ts';
import { elementCount, type Mesh } from '../mesh/mesh.ts';
import { lowPassSections } from '../signal/butterworth.ts';
import type { SamplePoints, ViewRequest } from './executor.ts';
import { FRAME_CHANNELS, type FrameLayout, type MapGrid, type VolumeGrid } from './views.ts';

/** Points along an element's edge: about its own on the surface, and fewer within, where they cost most. */
const SURFACE_DENSITY = 5;
const VOLUME_DENSITY = 3;
const MOST_SURFACE_POINTS = 100_000;
const MOST_VOLUME_POINTS = 300_000;
const BYTES_PER_POINT = 2 * FRAME_CHANNELS.length;

/** A frame costs about as much as a step, so this holds frames to some 5 % of a run. */
const LEAST_FRAME_STRIDE = 20;
const FRAMES_PER_PERIOD = 5;
const MOST_FRAMES = 1000;
/** Under a tight budget, the grids shrink before the frames get fewer than this. */
const WANTED_FRAMES = 120;

/** A peak is then missed by under 1 %, and no mode of the mesh is fast enough to alias into the band. */
const PEAK_SAMPLES_PER_PERIOD = 24;
const PEAK_FILTER_ORDER = 4;

export interface RunTiming {
  readonly start: number;
  readonly dt: number;
  readonly steps: number;
  readonly band: number;
}

type Range = readonly [number, number];

function boundsOf({ vertices, origin }: Mesh): Range[] {
  return origin.map((offset, axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (let at = axis; at < vertices.length; at += 3)
      [low, high] = [Math.min(low, vertices[at]), Math.max(high, vertices[at])];
    return [offset + low, offset + high];
  });
}

/** Counts along each range for a grid of even spacing with about so many points. */
function countsFor(ranges: readonly Range[], points: number): number[] {
  const lengths = ranges.map(([low, high]) => high - low);
  const spacing = (lengths.reduce((product, length) => product * length) / points) ** (1 / ranges.length);
  // 2,048 is the largest 3-D texture that every WebGL 2 device takes.
  return lengths.map((length) => Math.min(2048, Math.max(2, Math.floor(length / spacing))));
}

function along([low, high]: Range, index: number, count: number): number {
  return low + ((high - low) * index) / (count - 1);
}

/** Locates a grid's points, lowering those in the air to the ground. */
function locateGrid(
  locator: MeshLocator,
  { x, y, size }: MapGrid | VolumeGrid,
  heights: readonly number[],
): SamplePoints {
  const [columns, rows] = size;
  const elements = new Uint32Array(columns * rows * heights.length);
  const references = new Float32Array(3 * elements.length);
  for (let node = 0; node < columns * rows; node++) {
    const [east, north] = [along(x, node % columns, columns), along(y, Math.floor(node / columns), rows)];
    const ground = locator.surfaceHeight(east, north) ?? -Infinity;
    heights.forEach((height, level) => {
      const found = locator.find([east, north, Math.min(height, ground)]).at(0);
      if (!found) throw new RangeError(`The mesh has no ground at x = ${east}, y = ${north}.`);
      elements[level * columns * rows + node] = found.element;
      references.set(found.reference, 3 * (level * columns * rows + node));
    });
  }
  return { elements, references };
}

/** Chooses the grids and times of a run's frames, within a budget of bytes, and the filter of its peak maps. */
export function planViews(
  mesh: Mesh,
  locator: MeshLocator,
  { start, dt, steps, band }: RunTiming,
  budgetBytes: number,
): { layout: FrameLayout; request: ViewRequest } {
  const [x, y, z] = boundsOf(mesh);
  const [columnsEast, columnsNorth] = countsFor([x, y, z], elementCount(mesh));
  const surfacePoints = Math.min(
    MOST_SURFACE_POINTS,
    SURFACE_DENSITY * (columnsEast + 1) * (SURFACE_DENSITY * (columnsNorth + 1)),
  );
  const volumePoints = Math.min(MOST_VOLUME_POINTS, VOLUME_DENSITY ** 3 * elementCount(mesh));
  const wantedStride = Math.max(
    LEAST_FRAME_STRIDE,
    Math.floor(1 / (FRAMES_PER_PERIOD * band * dt)),
    Math.ceil(steps / MOST_FRAMES),
  );
  const affordable = budgetBytes / (BYTES_PER_POINT * Math.min(WANTED_FRAMES, steps / wantedStride));
  const shrink = Math.max(1 / 8, Math.min(1, affordable / (surfacePoints + volumePoints)));

  const [mapColumns, mapRows] = countsFor([x, y], Math.sqrt(shrink) * surfacePoints);
  const [columns, rows, levels] = countsFor([x, y, z], shrink * volumePoints);
  const surface: MapGrid = { x, y, size: [mapColumns, mapRows] };
  const volume: VolumeGrid = { x, y, z, size: [columns, rows, levels] };
  const bytesPerFrame = BYTES_PER_POINT * (mapColumns * mapRows + columns * rows * levels);
  const framesThatFit = Math.floor(budgetBytes / bytesPerFrame);
  const stride =
    framesThatFit > 0 ? Math.min(steps, Math.max(wantedStride, Math.ceil(steps / framesThatFit))) : steps + 1;

  const onSurface = locateGrid(locator, surface, [Infinity]);
  const inVolume = locateGrid(
    locator,
    volume,
    Array.from({ length: levels }, (_, level) => along(z, level, levels)),
  );
  const peakStride = Math.max(1, Math.floor(1 / (PEAK_SAMPLES_PER_PERIOD * band * dt)));
  return {
    // Frames show w, which belongs to the middle of the step just taken.
    layout: {
      surface,
      volume,
      start: start + (stride - 0.5) * dt,
      interval: stride * dt,
      frameCount: Math.floor(steps / stride),
      bytesPerFrame,
    },
    request: {
      framePoints: [onSurface, inVolume],
      peakPoints: onSurface,
      peakStride,
      peakFilter: lowPassSections(PEAK_FILTER_ORDER, band, peakStride * dt),
    },
  };
}
