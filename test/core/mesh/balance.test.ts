import { range, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { balanceMesh } from '../../../core/mesh/balance.ts';
import { elementCount, type Mesh } from '../../../core/mesh/mesh.ts';
import { buildTopology, faceNeighbours } from '../../../core/mesh/topology.ts';
import { allElements } from '../../../core/mesh/selection.ts';
import { gridMesh, jitter, scrambled } from '../../support/meshes.ts';

function cutFaces(mesh: Mesh, owners: Uint16Array) {
  const neighbours = faceNeighbours(buildTopology(mesh, allElements(mesh)));
  return neighbours.filter((other, side) => other >= 0 && owners[other] < owners[Math.floor(side / 6)]).length;
}

test.for([2, 3, 7, 64])('%i owners get equal weights of an uneven mesh', (count) => {
  const mesh = scrambled(gridMesh([24, 20, 12], { warp: jitter(20) }));
  const weights = new Float32Array(elementCount(mesh)).map((_, element) => (element < 1000 ? 3 : 1));
  const owners = balanceMesh(mesh, count, weights);
  for (const owner of range(count)) {
    const own = sum(weights, (weight, element) => (owners[element] === owner ? weight : 0));
    expect(Math.abs(own - sum(weights) / count)).toBeLessThanOrEqual(3);
  }
});

test('a box is cut where the cuts are smallest, whatever the shape of its elements', () => {
  const mesh = gridMesh([16, 8, 4], { warp: ([x, y, z]) => [x, y, 50 * z] });
  const weights = new Float32Array(elementCount(mesh)).fill(1);
  expect(cutFaces(mesh, balanceMesh(mesh, 2, weights))).toBe(8 * 4);
  expect(cutFaces(mesh, balanceMesh(mesh, 8, weights))).toBe(3 * 8 * 4 + 16 * 4);
});
