import { least, range } from 'd3-array';
import { expect } from 'vitest';
import { balanceMesh } from '../../../../core/mesh/balance.ts';
import { isFluidElement } from '../../../../core/mesh/mesh.ts';
import { COMPONENTS, quantitiesAt, traceOf, type TraceSet } from '../../../../core/model/traces.ts';
import { validateModel } from '../../../../core/model/validate.ts';
import type { Vec3 } from '../../../../core/model/vector.ts';
import { MeshedGround } from '../../../../core/solver/meshed-ground.ts';
import { planRun } from '../../../../core/solver/plan.ts';
import { weighElements } from '../../../../core/solver/ranks/weights.ts';
import type { DeviceInfo } from '../../../../core/solver/run-types.ts';
import { worstDifference } from '../../../support/problems.ts';

const pulse = { shape: 'gaussian', sigma: 0.15, centre: 0.3 };

/** Terrain, losses, a sea with a shore, and a mesh that coarsens. */
const COAST = {
  lobatto: 1,
  name: 'Coast',
  domain: { x: [0, 7200], y: [0, 4800], depth: 9000 },
  terrain: { hills: [{ x: 2400, y: 0, height: 900, width: 1300 }] },
  sea: { level: 450 },
  frequency: 0.7,
  duration: 1.2,
  accuracy: 'draft',
  layers: [
    { thickness: 700, vp: 1900, vs: 1000, rho: 2000, qp: 60, qs: 30 },
    { vp: 5200, vs: 3000, rho: 2600, qp: 200, qs: 100 },
  ],
  mesh: { degree: 3, pointsPerWavelength: 7, leastWaterDepth: 150 },
  boundaries: { sides: 'stacey', bottom: 'stacey' },
  sources: [{ at: { x: 3000, y: 2000, depth: 300 }, force: { z: 1e11 }, pulse }],
  receivers: [{ name: 'G', line: { from: { x: 1500, y: 2000 }, to: { x: 5700, y: 2000 }, count: 8 } }],
  record: ['displacement', 'velocity'],
};

function groundOf(input: object) {
  const model = validateModel(input);
  const plan = planRun(model);
  expect(plan.grid?.doublings).toHaveLength(1);
  return new MeshedGround(model, plan);
}

/** The coast with a source and a station, in the ground and in the sea, on the boundaries that 2 and 3 ranks of a device have. */
export function coastOnSeams(device: Pick<DeviceInfo, 'backend' | 'precision'>, changes: object = {}) {
  const { mesh, locator } = groundOf({ ...COAST, ...changes });
  const vertices = range(mesh.vertices.length / 3).map(
    (vertex) => mesh.origin.map((origin, axis) => origin + mesh.vertices[3 * vertex + axis]) as unknown as Vec3,
  );
  const [sources, receivers]: object[][] = [[...COAST.sources], [...COAST.receivers]];
  for (const count of [2, 3]) {
    const owners = balanceMesh(mesh, count, weighElements(mesh, device));
    for (const fluid of [false, true]) {
      const onSeam = vertices.filter((vertex) => {
        const around = locator.find(vertex).filter(({ element }) => isFluidElement(mesh, element) === fluid);
        return new Set(around.map(({ element }) => owners[element])).size > 1;
      });
      const [source, station] = [2400, 3400].map((wanted) => {
        const [x, y, z] = least(onSeam, ([x, y, z]) => Math.hypot(x - 3600, y - wanted, 9 * (z + (fluid ? 0 : 700))))!;
        return { x, y, z };
      });
      const strength = fluid ? { pressure: 1e9 } : { tensor: { xz: 1e14, zz: 1e14, xy: -2e14 } };
      sources.push({ at: source, ...strength, pulse });
      receivers.push({ name: `S${count}${Number(fluid)}`, at: station, record: [fluid ? 'pressure' : 'velocity'] });
    }
  }
  const input = { ...COAST, sources, receivers, ...changes };
  expect(groundOf(input).mesh.vertices).toEqual(mesh.vertices);
  return input;
}

/** The worst difference of any trace, as a share of that trace's own peak. NaN if one is silent. */
export function worstTrace(traces: TraceSet, reference: TraceSet) {
  return Math.max(
    ...reference.stations.flatMap((_, station) =>
      quantitiesAt(reference, station).flatMap((quantity) =>
        COMPONENTS[quantity].map((_, component) =>
          worstDifference(
            traceOf(traces, quantity, station, component),
            traceOf(reference, quantity, station, component),
          ),
        ),
      ),
    ),
  );
}
