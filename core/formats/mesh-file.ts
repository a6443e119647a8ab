import { importGeometry, locatorOf, type ListedMesh } from '../mesh/imported-geometry.ts';
import { unreadFile } from '../model/rules/common.ts';
import { findGroup, groupLabel, type ImportedMesh, ROLES } from '../model/imported-mesh.ts';
import { InputError } from '../model/input-error.ts';
import type { ModelFiles, Surface } from '../model/schema.ts';
import { evenlySpaced } from '../model/surface.ts';
import { figure, listOf } from '../model/wording.ts';
import { readGmsh } from './gmsh.ts';
import { remembering } from './named-file.ts';
import { type Fields, fieldsOf } from './raw-model.ts';
import { companionFiles, externalFolder, readExternalMesh } from './specfem/external-mesh.ts';

const FIELD = ['mesh', 'file'];
const MOST_TERRAIN_LINES = 129;

/** The top of a mesh, as a terrain from which depths and gradients count. */
function topOf(mesh: ImportedMesh): Surface {
  const [x, y, z] = mesh.bounds.map(([low, high]): [number, number] => [low, high]);
  const tops = mesh.planes.filter((_, outer) => ROLES[mesh.roles[outer]] === 'top');
  if (tops.every((plane) => plane === 6)) return z[1];
  const locator = locatorOf(mesh);
  const lines = Math.min(2 * Math.ceil(Math.sqrt(tops.length)) + 1, MOST_TERRAIN_LINES);
  const easts = evenlySpaced(x, lines);
  const heights = evenlySpaced(y, lines).map((north) => easts.map((east) => locator.surfaceHeight(east, north)));
  // Past a ragged edge the ground is drawn level with the lowest that there is.
  const lowest = heights.flat().reduce<number>((least, height) => Math.min(least, height ?? least), z[1]);
  return { x, y, heights: heights.map((row) => row.map((height) => height ?? lowest)) };
}

interface ReadMesh {
  readonly data: ImportedMesh;
  readonly terrain: Surface;
  /** What else it was made from. */
  readonly inputs: readonly unknown[];
}

const known = new WeakMap<Uint8Array, ReadMesh>();

/** Reads and checks a mesh, or gives the one that the same bytes gave before. */
export function meshIn(files: ModelFiles, file: string, scale: number = 1): ReadMesh {
  const bytes = files.get(file);
  if (!bytes) throw new InputError(unreadFile(['mesh'], file));
  const inputs = [scale, ...companionFiles(file).map((name) => files.get(name))];
  const earlier = known.get(bytes);
  if (earlier?.inputs.every((input, index) => input === inputs[index])) return earlier;
  const folder = externalFolder(file);
  const list = (): ListedMesh =>
    folder === undefined ? readGmsh(bytes) : readExternalMesh((name) => files.get(name), folder);
  const data = remembering(() => importGeometry(list(), scale))(bytes, file, FIELD);
  const read = { data, terrain: topOf(data), inputs };
  known.set(bytes, read);
  return read;
}

function domainOf({ bounds }: ImportedMesh, given: Fields): Fields {
  const own = { x: [...bounds[0]], y: [...bounds[1]], depth: 0 - bounds[2][0] };
  const slack = 1e-6 * (bounds[0][1] - bounds[0][0]);
  for (const [key, value] of Object.entries({ ...own, latitude: NaN, longitude: NaN })) {
    const wanted = [value].flat();
    if (given[key] === undefined || [given[key]].flat().every((end, at) => Math.abs(Number(end) - wanted[at]) <= slack))
      continue;
    throw new InputError({
      field: ['domain', key],
      message: `The mesh is the domain: it has x from ${own.x.map(figure).join(' to ')}, y from ${own.y.map(figure).join(' to ')} and a depth of ${figure(own.depth)} m.`,
      remedy: `Leave ${key} out. To place the mesh on the Earth, give origin or utmZone.`,
    });
  }
  return { ...given, ...own };
}

/** Without layers every element needs a group, and the first group's material stands in for them. */
function standInLayers(mesh: ImportedMesh, groups: unknown): unknown[] | undefined {
  if (!Array.isArray(groups) || groups.length === 0) return undefined;
  const found = groups.map((given) => findGroup(mesh.volumes, String(fieldsOf(given).group)));
  const covered = new Uint8Array(mesh.numbers.length);
  for (const volume of found) for (const element of volume?.members ?? []) covered[element] = 1;
  const bare = covered.indexOf(0);
  const { group, ...material } = fieldsOf(groups[0]);
  // A group that the mesh lacks is for validation to report.
  if (bare < 0 || found.includes(undefined)) return [material];
  const names = mesh.volumes
    .filter(({ members }) => members.includes(bare))
    .map((volume) => JSON.stringify(groupLabel(volume)));
  throw new InputError({
    field: ['mesh', 'groups'],
    message: `Element ${mesh.numbers[bare]} has no material.`,
    remedy:
      names.length > 0 ? `Add the group ${listOf(names, 'or')}, or give layers.` : 'It is in no group: give layers.',
  });
}

/** A model's data with the mesh that it names read, and with the domain, terrain and layers that follow from it. */
export function withMeshFile(input: unknown, files: ModelFiles): unknown {
  const model = fieldsOf(input);
  const mesh = fieldsOf(model.mesh);
  if (typeof mesh.file !== 'string') return input;
  const { data, terrain } = meshIn(files, mesh.file, typeof mesh.scale === 'number' && mesh.scale > 0 ? mesh.scale : 1);
  const layers = model.layers ?? standInLayers(data, mesh.groups);
  return {
    ...(terrain !== 0 && { terrain }),
    ...model,
    domain: domainOf(data, fieldsOf(model.domain)),
    ...(layers !== undefined && { layers }),
    mesh: { ...mesh, data },
  };
}
