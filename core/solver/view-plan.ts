import type { MeshLocator } from '../mesh/locate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { boundsOf, domainElements, type Range } from '../mesh/selection.ts';
import { between } from '../model/surface.ts';
import { lowPassSections } from '../signal/butterworth.ts';
import type { ViewRequest } from './executor.ts';
import { groundLocation, surfacePoints, volumePoints } from './view-points.ts';
import { FRAME_CHANNELS, type FrameLayout, type MapGrid, type VolumeGrid } from './views.ts';

/** Points along an element's edge: about its own on the surface, and fewer within, where they cost most. */
const SURFACE_DENSITY = 5;
const VOLUME_DENSITY = 3;
const MOST_SURFACE_POINTS = 100_000;
const MOST_VOLUME_POINTS = 300_000;
/** Shares of the map's sides at which the elements are measured. */
const WIDTH_PROBES = [0.1, 0.3, 0.5, 0.7, 0.9];
const BYTES_PER_POINT = 2 * FRAME_CHANNELS.length;

/** A frame costs about as much as a step, so this holds frames to some 5 % of any run that is not short. */
const LEAST_FRAME_STRIDE = 20;
const FRAMES_PER_PERIOD = 5;
const MOST_FRAMES = 1000;
/** Enough for a film. Under a tight budget, the grids shrink before the frames get fewer than this. */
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

/** Counts along each range for a grid of even spacing with about so many points. */
function countsFor(ranges: readonly Range[], points: number): number[] {
  const lengths = ranges.map(([low, high]) => high - low);
  const spacing = (lengths.reduce((product, length) => product * length) / points) ** (1 / ranges.length);
  // 2,048 is the largest 3-D texture that every WebGL 2 device takes.
  return lengths.map((length) => Math.min(2048, Math.max(2, Math.floor(length / spacing))));
}

/** The typical width of the elements at the surface, where they are finest and the waves shortest. */
function surfaceElementWidth(mesh: Mesh, locator: MeshLocator, x: Range, y: Range): number | undefined {
  const widths = WIDTH_PROBES.flatMap((north) =>
    WIDTH_PROBES.flatMap((east) => {
      const found = groundLocation(mesh, locator, between(...x, east), between(...y, north));
      if (!found) return [];
      const [[west, farEast], [south, farNorth]] = boundsOf(mesh, [found.element]);
      return [Math.sqrt((farEast - west) * (farNorth - south))];
    }),
  );
  return widths.sort((a, b) => a - b).at(widths.length >> 1);
}

/** How many points would do the elements justice, on the surface and within. */
function wantedPoints(mesh: Mesh, locator: MeshLocator, bounds: readonly Range[], elements: number): [number, number] {
  const [length, breadth, height] = bounds.map(([low, high]) => high - low);
  const width =
    surfaceElementWidth(mesh, locator, bounds[0], bounds[1]) ?? Math.cbrt((length * breadth * height) / elements);
  const columns = (length / width + 1) * (breadth / width + 1);
  const cells = Math.max(elements, (length * breadth * height) / width ** 3);
  return [
    Math.min(MOST_SURFACE_POINTS, SURFACE_DENSITY ** 2 * columns),
    Math.min(MOST_VOLUME_POINTS, VOLUME_DENSITY ** 3 * cells),
  ];
}

/** Chooses the grids and times of a run's frames, within a budget of bytes, and the filter of its peak maps. */
export function planViews(
  mesh: Mesh,
  locator: MeshLocator,
  { start, dt, steps, band }: RunTiming,
  budgetBytes: number,
): { layout: FrameLayout; request: ViewRequest } {
  const elements = domainElements(mesh);
  const [x, y, z] = boundsOf(mesh, elements);
  const [onMap, within] = wantedPoints(mesh, locator, [x, y, z], elements.length);
  const wantedStride = Math.max(
    Math.min(LEAST_FRAME_STRIDE, Math.ceil(steps / WANTED_FRAMES)),
    Math.floor(1 / (FRAMES_PER_PERIOD * band * dt)),
    Math.ceil(steps / MOST_FRAMES),
  );
  const affordable = budgetBytes / (BYTES_PER_POINT * Math.min(WANTED_FRAMES, steps / wantedStride));
  const shrink = Math.max(1 / 8, Math.min(1, affordable / (onMap + within)));

  const [mapColumns, mapRows] = countsFor([x, y], Math.sqrt(shrink) * onMap);
  const [columns, rows, levels] = countsFor([x, y, z], shrink * within);
  const surface: MapGrid = { x, y, size: [mapColumns, mapRows] };
  const volume: VolumeGrid = { x, y, z, size: [columns, rows, levels] };
  const bytesPerFrame = BYTES_PER_POINT * (mapColumns * mapRows + columns * rows * levels);
  const framesThatFit = Math.floor(budgetBytes / bytesPerFrame);
  const stride =
    framesThatFit > 0 ? Math.min(steps, Math.max(wantedStride, Math.ceil(steps / framesThatFit))) : steps + 1;

  const onSurface = surfacePoints(mesh, locator, surface);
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
      framePoints: [onSurface, volumePoints(locator, volume)],
      peakPoints: onSurface,
      peakStride,
      peakFilter: lowPassSections(PEAK_FILTER_ORDER, band, peakStride * dt),
    },
  };
}
