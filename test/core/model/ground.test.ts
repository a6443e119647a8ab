import { expect, test } from 'vitest';
import { interfaceHeights, positionOf } from '../../../core/model/ground.ts';
import { expandReceivers } from '../../../core/model/receivers.ts';
import type { HeightGrid } from '../../../core/model/schema.ts';
import { heightAt } from '../../../core/model/surface.ts';
import { HARD, modelWith, SOFT } from './fixtures.ts';

const terrain = { base: 100, hills: [{ x: 0, y: 0, height: 400, width: 1000 }] };

test('a grid runs south to north, is bilinear within and keeps its edge beyond', () => {
  const grid: HeightGrid = {
    x: [0, 20],
    y: [100, 110],
    heights: [
      [0, 1, 2],
      [10, 11, 20],
    ],
  };
  expect(heightAt(grid, 15, 105)).toBe((1 + 2 + 11 + 20) / 4);
  expect(heightAt(grid, -50, 500)).toBe(10);
});

test('a hill falls to 61 % at one width', () => {
  expect(heightAt(terrain, 600, 800)).toBeCloseTo(100 + 400 * Math.exp(-0.5), 10);
});

test('a thickness and a depth follow the terrain, while a bottom and a z do not', () => {
  const model = modelWith({ terrain, layers: [{ thickness: 50, ...SOFT }, { bottom: -700, ...SOFT }, HARD] });
  expect(interfaceHeights(model, 0, 0)).toEqual([500, 450, -700, -6000]);
  expect(positionOf(model, { x: 0, y: 0, depth: 20 })).toEqual([0, 0, 480]);
  expect(positionOf(model, { x: 0, y: 0, z: 20 })).toEqual([0, 0, 20]);
});

test('lines, grids and boreholes become numbered stations, ends included', () => {
  const receivers = [
    { name: 'L', line: { from: { x: 0, y: 0 }, to: { x: 10, y: 20, depth: 4 }, count: 3 } },
    { name: 'S', line: { from: { x: 0, y: 0 }, to: { x: 0, y: 0, z: 100 }, count: 3 } },
    {
      name: 'G',
      network: 'N',
      grid: { x: [0, 9] as [number, number], y: [0, 9] as [number, number], count: [10, 10] as [number, number] },
    },
    { name: 'B', borehole: { x: 1, y: 2, depth: [5, 15] as [number, number], count: 2 } },
  ];
  const stations = new Map(
    expandReceivers(modelWith({ terrain, receivers })).map((station) => [station.name, station]),
  );
  expect(stations.size).toBe(108);
  expect(stations.get('L02')?.at).toEqual({ x: 5, y: 10, depth: 2 });
  expect(stations.get('S02')?.at).toEqual({ x: 0, y: 0, z: 300 });
  expect(stations.get('G010')).toEqual({
    network: 'N',
    name: 'G010',
    quantities: ['velocity'],
    at: { x: 9, y: 0, depth: 0 },
    field: ['receivers', 2, 'grid'],
  });
  expect(stations.get('B02')?.at).toEqual({ x: 1, y: 2, depth: 15 });
});
