import { expect, test } from 'vitest';
import { createBasis } from '../../../core/mesh/basis.ts';
import { elementMap } from '../../../core/mesh/element-map.ts';
import { meshOf } from '../../../core/mesh/model-mesh.ts';
import { validateModel } from '../../../core/model/validate.ts';
import { nodePosition } from '../../../core/solver/element-nodes.ts';
import { varies } from '../../../core/solver/media.ts';
import { planRun } from '../../../core/solver/plan.ts';
import { sampleMedia } from '../../../core/solver/sample-media.ts';

const hill = { x: 1000, y: 1500, height: 400, width: 900 };
const box = { x: [-100, 1600], y: [1250, 3100], z: [-1300, -600] };

function sampledOf(changes: object, degree: number) {
  const model = validateModel({
    lobatto: 1,
    domain: { x: [0, 3000], y: [0, 3000], depth: 2000 },
    frequency: 1,
    duration: 1,
    layers: [{ vp: 4000, vs: 2000, rho: 2000, gradient: { rho: 0.25 }, elements: 4 }],
    sources: [{ at: { x: 500, y: 500 }, force: { z: 1 } }],
    boundaries: { sides: 'stacey', bottom: 'stacey' },
    mesh: { columns: [5, 5], degree },
    ...changes,
  });
  const [mesh, basis] = [meshOf(model, planRun(model).grid), createBasis(degree)];
  return { mesh, basis, media: sampleMedia(mesh, basis) };
}

test.each([2, 4, 7])('every node of degree %i has the density of its own place, whatever came before', (degree) => {
  for (const height of [0, hill.height]) {
    const bodies = [{ box, vp: 4000, vs: 2000, rho: 1500 }];
    const { mesh, basis, media } = sampledOf({ bodies, terrain: { hills: [{ ...hill, height }] } }, degree);
    let worst = 0;
    media.forEach((medium, element) => {
      for (let node = 0; node < basis.size ** 3; node++) {
        const [x, y, z] = nodePosition(mesh, basis, elementMap(mesh, element), node);
        const ground = height * Math.exp(-((x - hill.x) ** 2 + (y - hill.y) ** 2) / (2 * hill.width ** 2));
        const isInBox = x <= box.x[1] && y >= box.y[0] && z >= box.z[0] && z <= box.z[1];
        const density = isInBox ? 1500 : 2000 + 0.25 * Math.max(ground - z, 0);
        worst = Math.max(worst, Math.abs(medium.inertia[varies(medium) ? node : 0] - density));
      }
    });
    expect(worst).toBeLessThan(1e-3);
  }
});

test('a level sheet of a 1-D model shares one medium', () => {
  expect(new Set(sampledOf({}, 4).media).size).toBe(4);
});
