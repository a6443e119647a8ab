import { MESH_FILE, MATERIALS_FILE, NODE_ORDERS, NODES_FILE, SURFACES } from '../../formats/specfem/external-mesh.ts';
import { textFile, type TraceFile } from '../../formats/trace-text.ts';
import { CORNER_NODES, edgesOf, ElementShape } from '../../mesh/element-shape.ts';
import { MeshLocator } from '../../mesh/locate.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { allElements, boundsOf } from '../../mesh/selection.ts';
import { buildTopology, faceNeighbours, facePlace } from '../../mesh/topology.ts';
import type { Vec3 } from '../../model/vector.ts';
import { listedNodes } from '../listed-nodes.ts';

const TOP = 5;
/** A face's nodes as steps along its two axes: the corners in turn, the middles of the edges, and the centre. */
const FACE_NODES = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, 0],
];

/** The outer faces, as 6 · element + face, of each of `SURFACES`. Any other that absorbs goes with the first. */
function outerFaces(mesh: Mesh): number[][] {
  const elements = allElements(mesh);
  const [planes, shape, locator] = [boundsOf(mesh, elements).flat(), new ElementShape(mesh), new MeshLocator(mesh)];
  const lists = SURFACES.map((): number[] => []);
  faceNeighbours(buildTopology(mesh, elements)).forEach((neighbour, face) => {
    if (neighbour >= 0) return;
    const element = Math.floor(face / 6);
    const centre = shape.load(element).position(facePlace(face % 6));
    const slack = edgesOf(mesh, element)[0] / 100;
    const plane = planes.findIndex((value, side) => side < TOP && Math.abs(centre[side >> 1] - value) < slack);
    const isTop = (): boolean =>
      Math.abs((locator.surfaceHeight(centre[0], centre[1]) ?? Infinity) - centre[2]) < slack;
    const list = plane >= 0 ? plane : isTop() ? TOP : mesh.absorbingFaces[element] & (1 << (face % 6)) ? 0 : undefined;
    if (list !== undefined) lists[list].push(face);
  });
  return lists;
}

/** The files of an external mesh, with `shift` taken off every point. */
export function* meshFiles(mesh: Mesh, materialIds: readonly number[], shift: Vec3): Generator<TraceFile> {
  const { points, nodes, perElement } = listedNodes(mesh, allElements(mesh));
  const table = (
    name: string,
    count: number,
    row: (index: number) => readonly number[],
    counted: boolean = true,
  ): TraceFile =>
    textFile(
      `MESH/${name}`,
      `${counted ? `${count}\n` : ''}${Array.from({ length: count }, (_, index) => `${row(index).join(' ')}\n`).join('')}`,
    );
  const count = mesh.materialOf.length;
  yield table(NODES_FILE, points.length / 3, (node) => [
    node + 1,
    ...shift.map((offset, axis) => points[3 * node + axis] + (mesh.origin[axis] - offset)),
  ]);
  yield table(MESH_FILE, count, (element) => [
    element + 1,
    ...NODE_ORDERS[perElement].map((place) => nodes[perElement * element + place] + 1),
  ]);
  yield table(MATERIALS_FILE, count, (element) => [element + 1, materialIds[mesh.materialOf[element]]], false);
  for (const [surface, faces] of outerFaces(mesh).entries()) {
    yield table(SURFACES[surface].file, faces.length, (index) => {
      const [element, face] = [Math.floor(faces[index] / 6), faces[index] % 6];
      const [first, second] = [1, 2].map((turn) => 3 ** (((face >> 1) + turn) % 3));
      const places = FACE_NODES.slice(0, mesh.curves ? 9 : 4).map(([a, b]) => facePlace(face) + a * first + b * second);
      return [
        element + 1,
        ...places.map((place) => nodes[perElement * element + (mesh.curves ? place : CORNER_NODES.indexOf(place))] + 1),
      ];
    });
  }
}
