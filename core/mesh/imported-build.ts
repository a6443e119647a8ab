import { absorbs, type Boundaries, boundariesOf } from '../model/boundaries.ts';
import { groundMaterials, materialField } from '../model/ground-materials.ts';
import { layerAt } from '../model/ground.ts';
import { findGroup, type ImportedMesh, ROLES } from '../model/imported-mesh.ts';
import { isFluid, type MaterialField } from '../model/material.ts';
import type { Model } from '../model/schema.ts';
import { ElementShape } from './element-shape.ts';
import { type BoxedMesh, edgeAt, extrude } from './imported-sponge.ts';
import type { Mesh } from './mesh.ts';
import { type Shell, spongeDepth, spongeShells } from './sponge.ts';

function dataOf({ mesh }: Model): ImportedMesh {
  if (!mesh?.data) throw new TypeError('The model has no imported mesh.');
  return mesh.data;
}

/** The layers' and then the groups'. They need none of the mesh's data. */
export function importedMaterials(model: Model): MaterialField[] {
  const groups = model.mesh?.groups ?? [];
  return [...groundMaterials(model).layers, ...groups.map((group) => materialField(model, group))];
}

/** An element takes its group's material, or else that of the layer at its centre. */
function assignMaterials(model: Model, data: ImportedMesh): Pick<Mesh, 'materials' | 'materialOf'> {
  const { layers } = model;
  const groups = model.mesh?.groups ?? [];
  const ungrouped = layers.length + groups.length;
  const materialOf = new Uint32Array(data.numbers.length).fill(ungrouped);
  groups.forEach(({ group }, index) => {
    for (const element of findGroup(data.volumes, group)?.members ?? []) materialOf[element] = layers.length + index;
  });
  const shape = new ElementShape(data);
  return {
    materials: importedMaterials(model),
    materialOf: materialOf.map((index, element) =>
      index === ungrouped ? layerAt(model, shape.load(element).position()).layer : index,
    ),
  };
}

/** A model's imported mesh as it stands, with its materials and the conditions on its faces. */
export function importedMesh(model: Model): Mesh {
  const data = dataOf(model);
  const { origin, vertices, corners, curves, numbers, outerFaces, roles } = data;
  const { materials, materialOf } = assignMaterials(model, data);
  const boundaries = boundariesOf(model);
  const [absorbingFaces, releasedFaces] = [new Uint8Array(numbers.length), new Uint8Array(numbers.length)];
  outerFaces.forEach((face, outer) => {
    const [element, role] = [Math.floor(face / 6), ROLES[roles[outer]]];
    if (role !== 'wall' && absorbs(boundaries[role])) absorbingFaces[element] |= 1 << (face % 6);
    else if (role === 'top' && isFluid(materials[materialOf[element]])) releasedFaces[element] |= 1 << (face % 6);
  });
  const released = releasedFaces.some(Boolean) && { releasedFaces };
  return { origin, vertices, corners, curves, numbers, materials, materialOf, absorbingFaces, ...released };
}

const PLANE_ROLES: readonly (keyof Boundaries)[] = ['sides', 'sides', 'sides', 'sides', 'bottom', 'top'];

/** For each face of the bounding box: the outer faces in it that get a sponge. Any that is not flat stays Stacey's. */
function spongedFaces(model: Model): Uint32Array[] {
  const { outerFaces, planes, roles } = dataOf(model);
  const boundaries = boundariesOf(model);
  return PLANE_ROLES.map((role, plane) => {
    const own = (outer: number): boolean => ROLES[roles[outer]] === role;
    const faces = outerFaces.filter((_, outer) => planes[outer] === plane + 1 && own(outer));
    const isFlat = role === 'sides' || outerFaces.every((_, outer) => !own(outer) || planes[outer] === plane + 1);
    return boundaries[role] === 'sponge' && isFlat ? faces : new Uint32Array();
  });
}

/** An estimate, which takes the mesh to be a box of elements. */
export function importedSpongeCount(model: Model): number {
  const faces = spongedFaces(model).map(({ length }) => length);
  const [count, depth] = [dataOf(model).numbers.length, spongeDepth(model)];
  const growth = [0, 2, 4].map((plane) => 1 + (depth * (faces[plane] + faces[plane + 1])) / count);
  return Math.round(count * (growth[0] * growth[1] * growth[2] - 1));
}

/** The imported mesh with a sponge drawn out of its flat faces, and the shells beyond each. */
export function importedWithSponge(model: Model): { mesh: Mesh; shells: Shell[][] } {
  const mesh = importedMesh(model);
  const planes = new Uint8Array(6 * mesh.materialOf.length);
  const faces = spongedFaces(model);
  faces.forEach((list, plane) => list.forEach((face) => (planes[face] = plane + 1)));
  const bare: BoxedMesh = { mesh, planes };
  const shells = faces.map(({ length }, plane) => (length ? spongeShells(model, edgeAt(bare, plane)) : []));
  const grown = shells.reduce(
    (boxed, list, plane) =>
      list.length
        ? extrude(
            boxed,
            plane,
            list.map(({ width }) => width),
          )
        : boxed,
    bare,
  );
  return { mesh: grown.mesh, shells };
}
