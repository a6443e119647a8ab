import { DEFAULT_DEGREE } from '../../mesh/basis.ts';
import { edgesOf, ElementShape } from '../../mesh/element-shape.ts';
import { importedMesh } from '../../mesh/imported-build.ts';
import { elementCount, type Mesh } from '../../mesh/mesh.ts';
import { isFluid, type Material } from '../../model/material.ts';
import type { Model } from '../../model/schema.ts';
import type { Vec3 } from '../../model/vector.ts';
import { rayleighSpeed } from './errors.ts';
import { stableStepOfBox } from './stability.ts';
import { longestPath } from './waves.ts';
import type { Zone } from './zones.ts';
import { rateMesh, type Resolution } from './resolution.ts';

/** The element that a wave takes longest to cross, and an estimate of the stable step. */
function surveyElements(mesh: Mesh, degree: number): { edge: number; material: Material; stableStep: number } {
  const shape = new ElementShape(mesh);
  const found = { edge: 0, material: mesh.materials[0], stableStep: Infinity };
  let [slowest, quickest] = [0, Infinity];
  for (let element = 0; element < elementCount(mesh); element++) {
    shape.load(element);
    const [shortest, longest] = edgesOf(mesh, element);
    const filling = mesh.materials[mesh.materialOf[element]];
    const material = filling.at?.(...shape.position()) ?? filling;
    const crossing = longest / (material.vs || material.vp);
    if (crossing > slowest) [slowest, found.edge, found.material] = [crossing, longest, material];
    if (shortest / material.vp >= quickest) continue;
    quickest = shortest / material.vp;
    found.stableStep = stableStepOfBox(material, [shortest, Math.sqrt(shortest * longest), longest], degree);
  }
  return found;
}

/** An imported mesh is rated as a mesh made all of its coarsest element would be. */
export function rateImported(model: Model, stations: readonly Vec3[]): Resolution {
  const { edge, material, stableStep } = surveyElements(importedMesh(model), model.mesh?.degree ?? DEFAULT_DEGREE);
  const zone: Zone = {
    ...{ layer: 0, top: 0, base: 1, thinnest: edge, thickest: edge, material, fastest: material },
    speed: material.vs || material.vp,
    guidedShare: isFluid(material) ? 1 : rayleighSpeed(material) / material.vs,
  };
  const [path, { duration }] = [longestPath(model, stations), model];
  const waves = { zones: [zone], moments: [], lengths: [edge, edge] as const, path, duration };
  return rateMesh(model, waves, { columns: [1, 1], rows: [1], strides: [1] }, stableStep);
}
