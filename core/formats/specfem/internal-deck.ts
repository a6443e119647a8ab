import { bisectLeft, extent, range } from 'd3-array';
import { buildMesh } from '../../mesh/build-mesh.ts';
import { evenGrid } from '../../mesh/grid.ts';
import { elementCount, type Mesh } from '../../mesh/mesh.ts';
import { elementCentre } from '../../mesh/selection.ts';
import type { FieldPath, Place } from '../../model/input-error.ts';
import type { Model } from '../../model/schema.ts';
import { readCavities } from './cavity.ts';
import { DeckGrid } from './deck-grid.ts';
import { volumesOf, type DeckMesh } from './deck-mesh.ts';
import { readInterfaces } from './interfaces.ts';
import { translateGround } from './layers.ts';
import { readMeshParFile, type MeshParFile } from './mesh-par-file.ts';
import type { ParFile } from './par-file.ts';
import type { Site } from './placement.ts';
import type { Slice } from './search-tree.ts';
import { numberOf, type ReadFile, type TextFile } from './text.ts';

const [BOTTOM_FACE, TOP_FACE] = [4, 5];
/** SPECFEM3D turns a C-PML's thickness in degrees into metres along a sphere, and allows it this much slack. */
const METRES_PER_DEGREE = (6_371_000 * Math.PI) / 180;
const PML_SLACK = 1.005;

function facesOf({ absorbingFaces }: Mesh, face: number): number[] {
  return range(absorbingFaces.length)
    .filter((element) => absorbingFaces[element] & (1 << face))
    .map((element) => 6 * element + face);
}

/** A point on the line between two processes goes to the first. */
function sliceFinder(mesh: Mesh, { x, y, slices }: MeshParFile): Site['sliceAt'] {
  const [easts, norths] = [x, y].map(([low, high], axis) =>
    range(1, slices[axis]).map((cut) => Math.fround(low + (cut / slices[axis]) * (high - low))),
  );
  const numberAt = (east: number, north: number): number =>
    bisectLeft(easts, east) + slices[0] * bisectLeft(norths, north);
  const count = elementCount(mesh) / (slices[0] * slices[1]);
  const known = new Map<number, Slice>();
  return (east, north) => {
    const number = numberAt(east, north);
    const has = (element: number): boolean => {
      if (easts.length + norths.length === 0) return true;
      const centre = elementCentre(mesh, element);
      return numberAt(centre[0], centre[1]) === number;
    };
    const slice = known.get(number) ?? { has, count };
    known.set(number, slice);
    return slice;
  };
}

function pmlTest(mesh: Mesh, file: MeshParFile, par: ParFile): Site['isInPml'] {
  if (!par.pml) return () => false;
  const { vertices, corners } = mesh;
  const unit = PML_SLACK * (file.coordinates.utmZone ? METRES_PER_DEGREE : 1);
  const limits = ['X', 'Y', 'Z'].map((name, axis) => {
    const line = file.settings.find(`THICKNESS_OF_${name}_PML`);
    const thickness = line ? unit * numberOf(line) : 0;
    const [low = 0, high = 0] = extent(range(axis, vertices.length, 3), (at) => vertices[at]);
    return [low + thickness, name === 'Z' && par.boundaries.top === 'free' ? Infinity : high - thickness];
  });
  return (element) =>
    limits.some(([low, high], axis) => {
      const values = Array.from(
        corners.subarray(8 * element, 8 * element + 8),
        (vertex) => vertices[3 * vertex + axis],
      );
      return Math.max(...values) < low || Math.min(...values) > high;
    });
}

/** Reads what SPECFEM3D's own mesher takes. */
export function readInternalDeck(read: ReadFile, source: TextFile, par: ParFile): DeckMesh {
  const file = readMeshParFile(read, source, par);
  const { settings, x, y, columns, doublings } = file;
  const interfaces = readInterfaces(read, settings.get('INTERFACES_FILE'));
  const ground = translateGround(file, interfaces, new DeckGrid(file, interfaces));
  const cavities = readCavities(read, settings.find('CAVITY_FILE'));
  const layers = ground.layers.map(({ layer }) => layer);
  const regions = ground.regions.map(({ region }) => region);
  return {
    fields: {
      domain: { x, y, depth: 0 - file.floor },
      ...(ground.terrain !== 0 && { terrain: ground.terrain }),
      layers,
      mesh: {
        degree: 4,
        columns,
        ...(doublings.length > 0 && { doublings: doublings.map(numberOf) }),
        ...(regions.length > 0 && { regions }),
        ...(cavities.length > 0 && { voids: cavities.map(({ box }) => box) }),
      },
    },
    volumes: volumesOf([...layers, ...regions]),
    warnings: settings.warnings,
    siteOf(model: Model): Site {
      const sheets = layers.map(({ elements }) => elements);
      const mesh = buildMesh(model, evenGrid(model, columns, sheets));
      const [topFaces, bottomFaces] = [TOP_FACE, BOTTOM_FACE].map((face) => facesOf(mesh, face));
      return { mesh, x, y, topFaces, bottomFaces, sliceAt: sliceFinder(mesh, file), isInPml: pmlTest(mesh, file, par) };
    },
    originOf([key, item, part]: FieldPath): Place | undefined {
      switch (key) {
        case 'domain':
          return settings.get(item === 'x' ? 'LONGITUDE_MAX' : item === 'y' ? 'LATITUDE_MAX' : 'DEPTH_BLOCK_KM');
        case 'terrain':
          return ground.layers[0].interfaceRow;
        case 'layers':
          if (part === 'bottom') return ground.layers[Number(item) + 1]?.interfaceRow;
          return ground.layers[Number(item)]?.[part === 'elements' ? 'interfaceRow' : 'materialRow'];
        case 'mesh':
        case 'frequency':
          if (item === 'regions') return ground.regions[Number(part)]?.materialRow;
          if (item === 'voids') return cavities[Number(part)]?.row;
          return item === 'doublings' ? doublings[Number(part)] : settings.get('NEX_XI');
        default:
          return undefined;
      }
    },
  };
}
