import type { Vec3 } from '../model/vector.ts';
import { edgesOf, ElementShape } from './element-shape.ts';
import { elementCount, type Mesh } from './mesh.ts';

/** An element as a user can find it. */
export interface NamedElement {
  /** Its index in the mesh. */
  readonly element: number;
  /** Its number in the mesh's file or, in a mesh that has none, its place counted from 1. */
  readonly number: number;
  readonly centre: Vec3;
  /** x, y, z of its eight corners in model coordinates, in the order of `Mesh.corners`. */
  readonly corners: readonly Vec3[];
}

export interface RatedElement extends NamedElement {
  readonly value: number;
}

export interface Measure {
  readonly median: number;
  /** From the very worst on. */
  readonly worst: readonly RatedElement[];
}

/** The shape and resolution of a mesh's elements. Those of the sponge are stretched by design, and are left out. */
export interface MeshQuality {
  readonly elements: number;
  readonly spongeElements: number;
  readonly curved: boolean;
  /** 1 for a box, falling to 0 as a corner flattens. */
  readonly scaledJacobian: Measure;
  /** The longest edge over the shortest. */
  readonly aspect: Measure;
  /** Along the longest edge, for the slowest wave at the given frequency. */
  readonly pointsPerWavelength: Measure;
}

const WORST_COUNT = 5;

export function nameElement(mesh: Mesh, element: number): NamedElement {
  const { origin, vertices } = mesh;
  return {
    element,
    number: mesh.numbers?.[element] ?? element + 1,
    centre: new ElementShape(mesh).load(element).position(),
    corners: Array.from(mesh.corners.subarray(8 * element, 8 * element + 8), (vertex): Vec3 => {
      const at = 3 * vertex;
      return [origin[0] + vertices[at], origin[1] + vertices[at + 1], origin[2] + vertices[at + 2]];
    }),
  };
}

/** `values` go with `elements`, and `sign` is 1 where low values are the bad ones. */
function measureOf(mesh: Mesh, elements: readonly number[], values: Float32Array, sign: 1 | -1): Measure {
  const sorted = values.toSorted();
  const count = Math.min(WORST_COUNT, values.length);
  const cut = sign * sorted[sign > 0 ? count - 1 : values.length - count];
  const [beyond, tied]: number[][] = [[], []];
  values.forEach((value, index) => {
    if (sign * value < cut) beyond.push(index);
    else if (sign * value === cut && tied.length < count) tied.push(index);
  });
  const worst = [...beyond.sort((a, b) => sign * (values[a] - values[b])), ...tied].slice(0, count);
  return {
    median: sorted[values.length >> 1],
    worst: worst.map((index) => ({ ...nameElement(mesh, elements[index]), value: values[index] })),
  };
}

export function meshQuality(mesh: Mesh, degree: number, frequency: number): MeshQuality {
  const count = elementCount(mesh);
  const shape = new ElementShape(mesh);
  const elements: number[] = [];
  const [jacobians, aspects, points] = [0, 1, 2].map(() => new Float32Array(count));
  for (let element = 0; element < count; element++) {
    shape.load(element);
    if (mesh.sponge?.(...shape.position())) continue;
    const [shortest, longest] = edgesOf(mesh, element);
    const index = elements.push(element) - 1;
    jacobians[index] = shape.scaledJacobian();
    aspects[index] = longest / shortest;
    points[index] = (degree * shape.slowestSpeed(mesh.materials[mesh.materialOf[element]])) / (frequency * longest);
  }
  const measure = (values: Float32Array, sign: 1 | -1): Measure =>
    measureOf(mesh, elements, values.subarray(0, elements.length), sign);
  return {
    elements: elements.length,
    spongeElements: count - elements.length,
    curved: mesh.curves !== undefined,
    scaledJacobian: measure(jacobians, 1),
    aspect: measure(aspects, -1),
    pointsPerWavelength: measure(points, 1),
  };
}
