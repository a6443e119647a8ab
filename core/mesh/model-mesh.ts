import { attenuationOf } from '../model/attenuation.ts';
import type { Model } from '../model/schema.ts';
import { buildMesh } from './build-mesh.ts';
import { paletteMaterials } from './cell-materials.ts';
import type { MeshGrid } from './grid.ts';
import { importedMaterials, importedWithSponge } from './imported-build.ts';
import { mendBricks } from './mend-bricks.ts';
import type { Mesh } from './mesh.ts';
import { createSponge, type SpongeLayout } from './sponge.ts';

type Box = NonNullable<Mesh['domain']>;

function domainOf({ domain }: Model, { margins }: MeshGrid, { vertices }: Mesh): Box {
  let highest = -Infinity;
  for (let at = 2; at < vertices.length; at += 3) highest = Math.max(highest, vertices[at]);
  return [domain.x, domain.y, [-domain.depth, margins.over.reduce((z, { width }) => z - width, highest)]];
}

function layeredMesh(model: Model, grid: MeshGrid): { mesh: Mesh; shells: SpongeLayout['shells']; domain: Box } {
  // Doublings that the model itself places are left where they are.
  const mesh = buildMesh(model, model.mesh?.doublings ? grid : mendBricks(model, grid));
  const { sides, under, over } = grid.margins;
  return { mesh, shells: [sides[0], sides[0], sides[1], sides[1], under, over], domain: domainOf(model, grid, mesh) };
}

/** A model's mesh, as the solver takes it. The grid is the one in the model's Plan; an imported mesh has none. */
export function meshOf(model: Model, grid: MeshGrid | undefined): Mesh {
  const { mesh, shells, domain } = grid
    ? layeredMesh(model, grid)
    : { ...importedWithSponge(model), domain: model.mesh?.data?.bounds ?? [] };
  const hasSponge = shells.some(({ length }) => length > 0);
  return {
    ...mesh,
    domain,
    attenuation: attenuationOf(model),
    ...(hasSponge && { shells, sponge: createSponge({ domain, shells }) }),
  };
}

/** A model's mesh, or a piece of it, as plain data for another process. The model stands in for the functions. */
export interface PackedMesh {
  readonly model: Model;
  readonly isImported: boolean;
  readonly plain: Omit<Mesh, 'materials' | 'sponge' | 'attenuation'>;
}

export function packMesh(model: Model, { materials, sponge, attenuation, ...plain }: Mesh): PackedMesh {
  const { data, ...settings } = model.mesh ?? {};
  return { model: data ? { ...model, mesh: settings } : model, isImported: Boolean(data), plain };
}

export function unpackMesh({ model, isImported, plain }: PackedMesh): Mesh {
  const { domain, shells } = plain;
  return {
    ...plain,
    materials: isImported ? importedMaterials(model) : paletteMaterials(model),
    attenuation: attenuationOf(model),
    ...(domain && shells && { sponge: createSponge({ domain, shells }) }),
  };
}
