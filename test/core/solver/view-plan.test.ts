import { describe, expect, test } from 'vitest';
import { elementMap, mapPoint } from '../../../core/mesh/element-map.ts';
import { MeshLocator } from '../../../core/mesh/locate.ts';
import type { Mesh } from '../../../core/mesh/mesh.ts';
import { allElements, elementCentre } from '../../../core/mesh/selection.ts';
import { evenlySpaced } from '../../../core/model/surface.ts';
import type { Vec3 } from '../../../core/model/vector.ts';
import { makeFilter } from '../../../core/signal/filter.ts';
import type { SamplePoints } from '../../../core/solver/executor.ts';
import { sampleLocations } from '../../../core/solver/frame-samples.ts';
import { planViews } from '../../../core/solver/view-plan.ts';
import type { Frame, FrameLayout, MapGrid, PeakMaps, VolumeGrid } from '../../../core/solver/views.ts';
import { gridMesh, scrambled } from '../../support/meshes.ts';
import { componentsOf, simulate } from '../../support/runs.ts';

const TIMING = { start: -1, dt: 0.002, steps: 5000, band: 4 };

const viewsOf = (mesh: Mesh, budget = 1e9) => planViews(mesh, new MeshLocator(mesh), TIMING, budget);

function positions(mesh: Mesh, points: SamplePoints) {
  return [...sampleLocations(points)].map(({ element, reference }) => mapPoint(elementMap(mesh, element), reference));
}

function gridPoints(grid: MapGrid | VolumeGrid): Vec3[] {
  const zs = 'z' in grid ? evenlySpaced(grid.z, grid.size[2]) : [Infinity];
  const [xs, ys] = [evenlySpaced(grid.x, grid.size[0]), evenlySpaced(grid.y, grid.size[1])];
  return zs.flatMap((z) => ys.flatMap((y) => xs.map((x): Vec3 => [x, y, z])));
}

/** How far the points sampled lie from where they should, at worst. */
function worstGap(mesh: Mesh, points: SamplePoints, expected: Vec3[]) {
  const gaps = positions(mesh, points).map((at, n) => Math.hypot(...at.map((value, c) => value - expected[n][c])));
  return Math.max(...gaps);
}

function without(mesh: Mesh, gone: (centre: Vec3) => boolean): Mesh {
  const kept = allElements(mesh).filter((element) => !gone(elementCentre(mesh, element)));
  return {
    ...mesh,
    corners: Uint32Array.from([...kept].flatMap((element) => [...mesh.corners.subarray(8 * element, 8 * element + 8)])),
    materialOf: kept.map((element) => mesh.materialOf[element]),
    absorbingFaces: new Uint8Array(kept.length),
  };
}

describe('the budget', () => {
  const mesh = gridMesh([4, 3, 3]);

  test.each([1e9, 1e6, 2e5, 2e4, 100])('of %i bytes is kept, and every frame is within the run', (budget) => {
    const { layout, request } = viewsOf(mesh, budget);
    const points = request.framePoints.reduce((sum, { elements }) => sum + elements.length, 0);
    expect(layout.bytesPerFrame).toBe(5 * 2 * points);
    expect(layout.frameCount * layout.bytesPerFrame).toBeLessThanOrEqual(budget);
    expect(layout.frameCount > 0).toBe(budget > layout.bytesPerFrame);
    const end = TIMING.start + TIMING.steps * TIMING.dt;
    expect(layout.start + (layout.frameCount - 1) * layout.interval).toBeLessThan(end);
    expect(layout.start + layout.frameCount * layout.interval).toBeGreaterThan(end);
  });

  test('gives a short run enough frames for a film', () => {
    const { layout } = planViews(mesh, new MeshLocator(mesh), { ...TIMING, dt: 0.01, steps: 600 }, 1e9);
    expect(layout.frameCount).toBe(120);
  });

  test('coarsens the grids before it makes the film jerky', () => {
    const [ample, tight] = [1e9, 1e6].map((budget) => viewsOf(mesh, budget).layout);
    expect(ample.interval).toBeLessThanOrEqual(1 / (5 * TIMING.band));
    expect(tight.bytesPerFrame).toBeLessThan(0.7 * ample.bytesPerFrame);
    expect(tight.frameCount).toBeGreaterThan(100);
  });
});

describe('the grids', () => {
  const slope = ([x, y, z]: Vec3): Vec3 => [x, y, z * (1 + x / 1000)];
  const onSlope = ([x, y, z]: Vec3, top = 300): Vec3 => [x, y, Math.min(z, top * (1 + x / 1000))];

  test('follow the terrain, however the elements are turned', () => {
    const mesh = scrambled(gridMesh([4, 3, 3], { warp: slope }));
    const { layout, request } = viewsOf(mesh);
    expect(layout.volume).toMatchObject({ x: [0, 400], y: [0, 300], z: [0, 420] });
    [layout.surface, layout.volume].forEach((grid, set) => {
      const expected = gridPoints(grid).map((point) => onSlope(point));
      expect(worstGap(mesh, request.framePoints[set], expected)).toBeLessThan(1e-3);
    });
  });

  test('leave the sponge out', () => {
    const sponge = (x: number, _: number, z: number) => (Math.max(100 - x, x - 300, 100 - z) > 0 ? [] : undefined);
    const { layout } = viewsOf({ ...gridMesh([4, 3, 3]), sponge });
    expect(layout.volume).toMatchObject({ x: [100, 300], y: [0, 300], z: [100, 300] });
    expect(layout.surface).toMatchObject({ x: [100, 300], y: [0, 300] });
  });

  test.each([
    ['a cavity', ([x, y, z]: Vec3) => x > 100 && x < 300 && y > 100 && y < 200 && z > 100 && z < 200, 100],
    ['a missing corner', ([x, y]: Vec3) => x > 200 && y > 200, 140],
  ])('fill %s from the ground beside it', (_, gone, reach) => {
    const mesh = without(gridMesh([4, 3, 3]), gone);
    const { layout, request } = viewsOf(mesh);
    [layout.surface, layout.volume].forEach((grid, set) => {
      const wanted = gridPoints(grid).map(([x, y, z]): Vec3 => [x, y, Math.min(z, 300)]);
      positions(mesh, request.framePoints[set]).forEach((at, point) => {
        const gap = Math.hypot(...at.map((value, axis) => value - wanted[point][axis]));
        expect(gap).toBeLessThan(gone(wanted[point]) ? reach : 1e-3);
      });
    });
  });
});

test('a frame holds what a station records at the frame’s time, and the peak map its filtered peak', async () => {
  const frames: Frame[] = [];
  let [layout, peaks] = [undefined as unknown as FrameLayout, undefined as unknown as PeakMaps];
  const { traces } = await simulate(
    {
      domain: { x: [0, 900], y: [0, 900], depth: 600 },
      frequency: 4,
      duration: 2,
      time: { start: -0.2, step: 0.01 },
      boundaries: { sides: 'stacey', bottom: 'stacey' },
      mesh: { columns: [3, 3] },
      layers: [{ vp: 2000, vs: 1200, rho: 2000, elements: 2 }],
      sources: [
        {
          at: { x: 400, y: 300, depth: 200 },
          force: { x: 1e9 },
          pulse: { shape: 'ricker', frequency: 1.2, centre: 0.8 },
        },
      ],
      receivers: [{ name: 'SW', at: { x: 0, y: 0 } }],
    },
    {
      frameBudgetBytes: 1e8,
      onSetup: (_, __, planned) => void (layout = planned!),
      onFrame: (frame) => void frames.push(frame),
      onPeaks: (maps) => void (peaks = maps),
    },
  );
  const [east, north] = componentsOf(traces, 'velocity', 0);
  const peakOf = (x: ArrayLike<number>, y: ArrayLike<number>) =>
    Math.max(...Array.from(x, (at, n) => Math.hypot(at, y[n])));
  const peak = peakOf(east, north);
  expect(frames.map(({ index }) => index)).toEqual([...Array(layout.frameCount).keys()]);
  for (const { time, surface } of frames) {
    const before = Math.floor((time - traces.start) / traces.interval);
    if (before + 1 >= east.length) continue;
    // An error of half a step in the time would make this 4 %.
    const recorded = (east[before] + east[before + 1]) / 2;
    expect(Math.abs(surface.values[0] * surface.scales[0] - recorded) / peak).toBeLessThan(0.01);
  }
  const lowPass = makeFilter({ high: peaks.band, order: 4, zeroPhase: false }, traces.interval)!;
  expect(Math.abs(peaks.velocity[0] / peakOf(lowPass(east), lowPass(north)) - 1)).toBeLessThan(0.015);
});
