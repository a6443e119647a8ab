import { ROLES, type ImportedMesh, type MeshGroup, type Role } from '../model/imported-mesh.ts';
import { InputError, type Problem } from '../model/input-error.ts';
import { refuse } from '../model/validate.ts';
import { distance, type Vec3 } from '../model/vector.ts';
import { describePosition, figure } from '../model/wording.ts';
import { CORNER_NODES, edgesOf, ElementShape, LATTICE_LENGTH, type Geometry } from './element-shape.ts';
import { FaceIndex } from './imported-faces.ts';
import { RoleGuesser } from './imported-roles.ts';
import { MeshLocator } from './locate.ts';
import type { Mesh } from './mesh.ts';
import { facePlace } from './topology.ts';

/** A mesh as a file lists it. Nodes and elements are counted from 0. */
export interface ListedMesh {
  /** x, y, z of each node. */
  readonly coordinates: Float64Array;
  readonly nodeNumbers: ArrayLike<number>;
  /** 8 nodes an element, in the order of `Mesh.corners`, or 27, in that of `Mesh.curves`. */
  readonly nodes: Uint32Array;
  readonly numbers: Uint32Array;
  readonly volumes: readonly MeshGroup[];
  /** Their members are corner nodes, four to a face. If any has a role, the faces that have none are walls. */
  readonly surfaces: readonly (MeshGroup & { readonly role?: Role })[];
}

type Numbered = Geometry & Pick<ImportedMesh, 'numbers'>;

/** As a share of an element's shortest edge: nodes this near to a place are in it, but for the digits in the file. */
const ROUNDING = 1e-5;

function boundsOf({ coordinates, nodes }: ListedMesh, scale: number): [number, number][] {
  return [0, 1, 2].map((axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (const node of nodes) {
      low = Math.min(low, coordinates[3 * node + axis]);
      high = Math.max(high, coordinates[3 * node + axis]);
    }
    return [scale * low + 0, scale * high + 0];
  });
}

/** The corner nodes become the vertices, in the order in which the elements meet them. */
function gatherCorners(
  listed: ListedMesh,
  local: Float64Array,
): Pick<Geometry, 'vertices' | 'corners'> & { vertexOf: Int32Array } {
  const { nodes, numbers } = listed;
  const each = nodes.length / numbers.length;
  const vertexOf = new Int32Array(local.length / 3).fill(-1);
  const vertices = new Float64Array(local.length);
  let count = 0;
  const corners = new Uint32Array(8 * numbers.length).map((_, at) => {
    const node = nodes[each * (at >> 3) + (each === 8 ? at & 7 : CORNER_NODES[at & 7])];
    if (vertexOf[node] < 0) {
      for (let axis = 0; axis < 3; axis++) vertices[3 * count + axis] = local[3 * node + axis];
      vertexOf[node] = count++;
    }
    return vertexOf[node];
  });
  return { vertices: vertices.slice(0, 3 * count), corners, vertexOf };
}

/** None if every element is really trilinear, which is cheaper to step. */
function gatherCurves(
  { nodes, numbers }: ListedMesh,
  local: Float64Array,
  straight: Geometry,
): Float64Array | undefined {
  if (nodes.length === 8 * numbers.length) return undefined;
  const curves = new Float64Array(3 * nodes.length).map((_, at) => local[3 * nodes[Math.floor(at / 3)] + (at % 3)]);
  const shape = new ElementShape(straight);
  const isCurved = numbers.some((_, element) => {
    const allowed = ROUNDING * edgesOf(straight, element)[0];
    return shape
      .load(element)
      .lattice.some((value, at) => Math.abs(value - curves[LATTICE_LENGTH * element + at]) > allowed);
  });
  return isCurved ? curves : undefined;
}

function* invertedElements(mesh: Numbered): Generator<Problem> {
  const shape = new ElementShape(mesh);
  for (let element = 0; element < mesh.numbers.length; element++) {
    const jacobian = shape.load(element).scaledJacobian();
    if (jacobian > 0) continue;
    yield {
      message: `Element ${mesh.numbers[element]}, at ${describePosition(shape.position())}, is ${jacobian < 0 ? 'inverted' : 'collapsed'}: its scaled Jacobian is ${figure(jacobian)}.`,
      remedy: 'Smooth or remake the mesh there, and check that its nodes are listed in right-handed order.',
    };
  }
}

function vertexPosition({ origin, vertices }: Geometry, vertex: number): Vec3 {
  return [origin[0] + vertices[3 * vertex], origin[1] + vertices[3 * vertex + 1], origin[2] + vertices[3 * vertex + 2]];
}

/** The face of the bounding box in which each outer face lies, counted from 1, or 0. */
function planesOf(mesh: Geometry, outerFaces: Uint32Array, bounds: ImportedMesh['bounds']): Uint8Array {
  const shape = new ElementShape(mesh);
  const faceNodes = [0, 1, 2, 3, 4, 5].map((face) =>
    [...Array(27).keys()].filter((node) => Math.floor(node / 3 ** (face >> 1)) % 3 === 2 * (face & 1)),
  );
  return Uint8Array.from(outerFaces, (face) => {
    const element = Math.floor(face / 6);
    const allowed = 100 * ROUNDING * edgesOf(mesh, element)[0];
    shape.load(element);
    const holds = (plane: number): boolean => {
      const level = bounds[plane >> 1][plane & 1] - mesh.origin[plane >> 1];
      return faceNodes[face % 6].every((node) => Math.abs(shape.lattice[3 * node + (plane >> 1)] - level) <= allowed);
    };
    return [0, 1, 2, 3, 4, 5].findIndex(holds) + 1;
  });
}

/** An outer face that lies against another element would be a crack that the user never meant. */
function* unjoinedFaces(
  mesh: Numbered,
  faces: Uint32Array,
  locator: () => MeshLocator,
  nodeNumber: (vertex: number) => number,
): Generator<Problem> {
  const shape = new ElementShape(mesh);
  const verticesOf = (element: number): number[] => [...mesh.corners.subarray(8 * element, 8 * element + 8)];
  for (const face of faces) {
    const element = Math.floor(face / 6);
    const [inside, centre] = [13, facePlace(face % 6)].map((node) => shape.load(element).position(node));
    const [x, y, z] = centre.map((at, axis) => at + 0.02 * (at - inside[axis]));
    const other = locator()
      .find([x, y, z])
      .find((found) => found.element !== element)?.element;
    if (other === undefined) continue;
    const allowed = 100 * ROUNDING * edgesOf(mesh, element)[0];
    const twins = verticesOf(element)
      .flatMap((one) => verticesOf(other).map((two) => [one, two]))
      .find(([one, two]) => one !== two && distance(vertexPosition(mesh, one), vertexPosition(mesh, two)) <= allowed);
    const pair = `${mesh.numbers[element]} and ${mesh.numbers[other]}`;
    yield twins
      ? {
          message: `Nodes ${twins.map(nodeNumber).join(' and ')} both lie at ${describePosition(vertexPosition(mesh, twins[0]))}, so elements ${pair} are not joined.`,
          remedy: 'Merge duplicate nodes: in Gmsh with Coherence Mesh, and in Cubit with imprint and merge.',
        }
      : {
          message: `Elements ${pair} touch or overlap at ${describePosition(centre)} without sharing a whole face.`,
          remedy: 'Make the mesh conforming: every inner face must belong to exactly two elements.',
        };
    return;
  }
}

function checkSharing(mesh: Numbered, index: FaceIndex): void {
  const crowded = index.sharers.findLastIndex((others) => others > 1);
  if (crowded < 0) return;
  const element = Math.floor(crowded / 6);
  const centre = new ElementShape(mesh).load(element).position(facePlace(crowded % 6));
  throw new InputError({
    message: `A face of element ${mesh.numbers[element]}, at ${describePosition(centre)}, belongs to more than two elements.`,
    remedy: 'Remove the elements that are listed twice or that overlap.',
  });
}

/** Faces inside the mesh, such as a fault's, are dropped. */
function outerFacesOf(surface: MeshGroup, listed: ListedMesh, vertexOf: Int32Array, index: FaceIndex): Uint32Array {
  const faces = Uint32Array.from({ length: surface.members.length / 4 }, (_, quad) => {
    const nodes = [...surface.members.subarray(4 * quad, 4 * quad + 4)];
    const face = index.find(nodes.map((node) => vertexOf[node]));
    if (face >= 0) return face;
    throw new InputError({
      message: `Surface ${surface.name ?? surface.id} has a face on nodes ${nodes.map((node) => listed.nodeNumbers[node]).join(', ')}, which is no element's.`,
      remedy: 'Export the surfaces and the volumes together, from the same mesh.',
    });
  });
  return faces.filter((face) => index.sharers[face] === 0);
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** Finds points in a mesh that has no materials yet. */
export function locatorOf(mesh: Geometry): MeshLocator {
  const count = mesh.corners.length / 8;
  const { origin, vertices, corners, curves } = mesh;
  const bare: Pick<Mesh, 'materials' | 'materialOf' | 'absorbingFaces'> = {
    materials: [{ vp: 2, vs: 1, rho: 1 }],
    materialOf: new Uint32Array(count),
    absorbingFaces: new Uint8Array(count),
  };
  return new MeshLocator({ origin, vertices, corners, curves, ...bare });
}

/** Checks a file's mesh, whose lengths are in units of `scale` metres, and finds its outer faces. */
export function importGeometry(listed: ListedMesh, scale: number): ImportedMesh {
  const bounds = boundsOf(listed, scale);
  const origin: Vec3 = [bounds[0][0], bounds[1][0], 0];
  const local = listed.coordinates.map((value, at) => scale * value - origin[at % 3]);
  const { vertexOf, vertices, corners } = gatherCorners(listed, local);
  const curves = gatherCurves(listed, local, { origin, vertices, corners });
  const mesh: Numbered = { origin, vertices, corners, ...(curves && { curves }), numbers: listed.numbers };
  refuse(invertedElements(mesh));

  const index = new FaceIndex(corners, vertices.length / 3);
  checkSharing(mesh, index);
  const outerFaces = Uint32Array.from(index.sharers.keys()).filter((face) => index.sharers[face] === 0);
  const planes = planesOf(mesh, outerFaces, bounds);
  const locator = once(() => locatorOf(mesh));
  const offPlane = outerFaces.filter((_, outer) => planes[outer] === 0);
  refuse(unjoinedFaces(mesh, offPlane, locator, (vertex) => listed.nodeNumbers[vertexOf.indexOf(vertex)]));

  const surfaces = listed.surfaces.map((surface) => ({
    ...surface,
    members: outerFacesOf(surface, listed, vertexOf, index),
  }));
  const given = new Uint8Array(index.sharers.length);
  for (const { role = 'wall', members } of surfaces) for (const face of members) given[face] = ROLES.indexOf(role);
  const outline = once(() =>
    [...new Set([...outerFaces].flatMap((face) => index.verticesOf(face)))].map((vertex) =>
      vertexPosition(mesh, vertex),
    ),
  );
  const guesser = surfaces.some(({ role }) => role) ? undefined : new RoleGuesser(mesh, bounds[2][0], locator, outline);
  const roles = Uint8Array.from(outerFaces, (face, outer) => guesser?.indexOf(face, planes[outer]) ?? given[face]);
  return { ...mesh, bounds, volumes: listed.volumes, surfaces, outerFaces, roles, planes };
}
