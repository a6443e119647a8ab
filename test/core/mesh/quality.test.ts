import { expect, test } from 'vitest';
import { ElementShape } from '../../../core/mesh/element-shape.ts';
import { meshQuality } from '../../../core/mesh/quality.ts';
import { describeReport, reportMesh } from '../../../core/solver/mesh-report.ts';
import { gridMesh, ROCK, scrambled } from '../../support/meshes.ts';

/** Four cubes of 100 m in a row, of which the third is squeezed to 20 m along x. */
const squeezed = gridMesh([4, 1, 1], { warp: ([x, y, z]) => [x > 250 ? x - 80 : x, y, z] });

test('the report names the thinnest element by its number in the file, and finds that it limits the step', () => {
  const report = reportMesh({ ...scrambled(squeezed), numbers: Uint32Array.of(11, 12, 13, 14) }, 4, 10);
  expect(report.aspect.worst.map(({ value }) => value)).toEqual([5, 1, 1, 1]);
  expect(report.aspect.worst[0]).toMatchObject({ element: 2, number: 13, centre: [210, 50, 50] });
  expect(report.step.number).toBe(13);
  expect(Object.fromEntries(describeReport(report))).toMatchObject({
    'Scaled Jacobian': '1 at worst, as in most elements',
    'Aspect ratio': '5 at worst, in element 13 at x = 210, y = 50, z = 50; median 1',
    'Points per wavelength': '6.8 at worst, as in most elements',
  });
});

test('shear by 45° gives a scaled Jacobian of 1/√2, and a mirror image gives −1', () => {
  const worst = (warp: (x: number, z: number) => number) =>
    meshQuality(gridMesh([1, 1, 1], { warp: ([x, y, z]) => [warp(x, z), y, z] }), 4, 1).scaledJacobian.worst[0].value;
  expect(worst((x, z) => x + z)).toBeCloseTo(Math.SQRT1_2, 6);
  expect(worst((x) => -x)).toBe(-1);
});

test('a curved element is judged between its corners too', () => {
  const cube = gridMesh([1, 1, 1]);
  const curves = new ElementShape(cube).load(0).lattice;
  curves[3 * 22 + 2] -= 120;
  expect(meshQuality({ ...cube, curves }, 4, 1).scaledJacobian.worst[0].value).toBeLessThan(0);
});

test('resolution follows a material that varies, and P waves in a fluid, and leaves out the sponge', () => {
  const graded = { ...ROCK, at: (x: number) => ({ ...ROCK, vs: 1000 + x }) };
  const water = { vp: 1500, vs: 0, rho: 1000 };
  const mesh = { ...gridMesh([4, 1, 1]), materials: [graded, water], materialOf: Uint32Array.of(0, 0, 1, 0) };
  const quality = meshQuality({ ...mesh, sponge: (x) => (x < 100 ? [{ gain: 1, time: 1 }] : undefined) }, 4, 10);
  expect([quality.elements, quality.spongeElements]).toEqual([3, 1]);
  expect(quality.pointsPerWavelength.worst.map(({ number, value }) => [number, value.toFixed(2)])).toEqual([
    [2, '4.40'],
    [4, '5.20'],
    [3, '6.00'],
  ]);
});
