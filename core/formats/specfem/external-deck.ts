import { importedMesh } from '../../mesh/imported-build.ts';
import { ROLES, type Role } from '../../model/imported-mesh.ts';
import type { FieldPath, Place } from '../../model/input-error.ts';
import type { Model } from '../../model/schema.ts';
import { meshIn } from '../mesh-file.ts';
import { volumesOf, type DeckMesh } from './deck-mesh.ts';
import { companionFiles, MESH_FILE } from './external-mesh.ts';
import { materialId, readMaterials } from './materials.ts';
import type { ParFile } from './par-file.ts';
import type { Site } from './placement.ts';
import { gatherFiles, linesOf, openText, refuse, requireFile, type ReadFile } from './text.ts';

/** Where SPECFEM3D's examples keep an external mesh, and where CUBIT's exporter puts one. */
const FOLDERS = ['MESH-default/', 'MESH/'];
const MATERIALS_FILE = 'nummaterial_velocity_file';
const PML_FILE = 'absorbing_cpml_file';

export function externalMeshFolder(read: ReadFile): string | undefined {
  return FOLDERS.find((folder) => read(folder + MATERIALS_FILE) ?? read(folder + MESH_FILE));
}

/** Reads a mesh that was made elsewhere, with its table of materials. */
export function readExternalDeck(read: ReadFile, folder: string, par: ParFile): DeckMesh {
  const file = folder + MESH_FILE;
  const table = openText(read, folder + MATERIALS_FILE);
  const rows = [...linesOf(table, /[#!]/)];
  const materials = readMaterials(read, rows, 'external', par);
  requireFile(read, file);
  const { data } = meshIn(gatherFiles(read, [file, ...companionFiles(file)]), file);
  const used = data.volumes.map(({ id = 0 }) => ({
    id,
    material:
      materials.find(({ row }) => materialId(row, 'external') === id) ??
      refuse({ file: table.file }, `It has no material ${id}, which the mesh uses.`, 'Add a row for it.'),
  }));
  const groups = used.map(({ id, material }) => ({ group: id, ...material.spec() }));
  const facesOf = (role: Role): number[] =>
    [...data.outerFaces].filter((_, outer) => ROLES[data.roles[outer]] === role);
  const pmlRows = par.pml ? [...linesOf(openText(read, folder + PML_FILE, par.pml))].slice(1) : [];
  const inPml = new Set(pmlRows.map(({ text }) => parseInt(text) - 1));
  // How its processes share the elements is not in the deck, and decides only ties.
  const whole = { has: (): boolean => true, count: data.numbers.length };
  return {
    fields: { mesh: { file, groups, degree: 4 } },
    volumes: volumesOf(groups),
    warnings: [],
    siteOf: (model: Model): Site => ({
      mesh: importedMesh(model),
      x: [...data.bounds[0]],
      y: [...data.bounds[1]],
      topFaces: facesOf('top'),
      bottomFaces: facesOf('bottom'),
      sliceAt: () => whole,
      isInPml: (element) => inPml.has(element),
    }),
    originOf([key, item, part]: FieldPath): Place | undefined {
      if (key === 'layers' || item === 'groups') return used[key === 'layers' ? 0 : Number(part)]?.material.row;
      return ['mesh', 'domain', 'terrain', 'frequency'].includes(String(key)) ? { file } : undefined;
    },
  };
}
