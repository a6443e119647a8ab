import type { Model } from '../model/schema.ts';
import { buildMesh } from './build-mesh.ts';
import type { MeshGrid } from './grid.ts';
import { mendBricks } from './mend-bricks.ts';
import type { Mesh } from './mesh.ts';
import { createSponge } from './sponge.ts';

type Box = NonNullable<Mesh['domain']>;

function domainOf({ domain }: Model, { margins }: MeshGrid, { vertices }: Mesh): Box {
  let highest = -Infinity;
  for (let at = 2; at < vertices.length; at += 3) highest = Math.max(highest, vertices[at]);
  return [domain.x, domain.y, [-domain.depth, margins.over.reduce((z, width) => z - width, highest)]];
}

/** The fastest P speed at the mesh's absorbing faces, whose materials repeat those of the domain's edge. */
function edgeSpeed({ origin, vertices, corners, materials, materialOf, absorbingFaces }: Mesh): number {
  return absorbingFaces.reduce((fastest, faces, element) => {
    if (faces === 0) return fastest;
    const field = materials[materialOf[element]];
    const [x, y, z] = origin.map((value, axis) => value + vertices[3 * corners[8 * element] + axis]);
    return Math.max(fastest, (field.at?.(x, y, z) ?? field).vp);
  }, 0);
}

/** A model's mesh, as the solver takes it. The grid is the one in the model's Plan. */
export function meshOf(model: Model, grid: MeshGrid): Mesh {
  // Doublings that the model itself places are left where they are.
  const mesh = buildMesh(model, model.mesh?.doublings ? grid : mendBricks(model, grid));
  const domain = domainOf(model, grid, mesh);
  const { sides, under, over } = grid.margins;
  const widths = [sides[0], sides[0], sides[1], sides[1], under, over];
  const hasSponge = widths.some(({ length }) => length > 0);
  return {
    ...mesh,
    domain,
    ...(hasSponge && { sponge: createSponge({ domain, widths, speed: edgeSpeed(mesh) }) }),
  };
}
