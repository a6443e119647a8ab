import { elementMap, MAP_LENGTH } from '../../mesh/element-map.ts';
import { elementCount, type Mesh } from '../../mesh/mesh.ts';
import { elementCentre } from '../../mesh/selection.ts';
import { isFluid } from '../../model/material.ts';
import { simplestGeometry } from '../gpu/geometries.ts';
import { isLossy } from '../laws.ts';
import type { DeviceInfo, DeviceSpeed } from '../run-types.ts';

/** As a share of an elastic box's step: a fluid box's, and what the other things add. */
type Costs = DeviceSpeed['surcharges'] & { readonly fluid: number };

/** From docs/performance.md. They are not measured afresh, since a resumed run must be cut as it was before. */
const COSTS: Readonly<Record<'gpu' | 'single' | 'double', Costs>> = {
  gpu: { fluid: 0.45, uneven: 0.1, solid: 0.9, damper: 0.95 },
  single: { fluid: 0.45, uneven: 0.37, solid: 0.23, damper: 0.3 },
  double: { fluid: 0.8, uneven: 0, solid: 0.2, damper: 0.3 },
};

/** What each element costs a device, going by its material's typical values, so that none is sampled. */
export function weighElements(
  mesh: Mesh,
  { backend, precision }: Pick<DeviceInfo, 'backend' | 'precision'>,
): Float32Array {
  const costs = COSTS[backend === 'gpu' ? 'gpu' : precision === 'double' ? 'double' : 'single'];
  const solids = mesh.attenuation?.times.length ?? 0;
  const map = new Float64Array(MAP_LENGTH);
  return new Float32Array(elementCount(mesh)).map((_, element) => {
    const material = mesh.materials[mesh.materialOf[element]];
    const dampers = mesh.sponge?.(...elementCentre(mesh, element))?.filter(Boolean).length ?? 0;
    const uneven = Number(simplestGeometry(elementMap(mesh, element, map)) > 0);
    const plain = 1 + costs.uneven * uneven + costs.damper * dampers;
    return isFluid(material) ? costs.fluid * plain : plain + (isLossy(material) ? costs.solid * solids : 0);
  });
}
