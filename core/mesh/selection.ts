import type { Vec3 } from '../model/vector.ts';
import { elementCount, type Mesh } from './mesh.ts';

export type Range = readonly [number, number];

/** The mean of an element's corners, in model coordinates. */
export function elementCentre({ origin, vertices, corners }: Mesh, element: number): Vec3 {
  let [x, y, z] = [0, 0, 0];
  for (let corner = 8 * element; corner < 8 * element + 8; corner++) {
    x += vertices[3 * corners[corner]];
    y += vertices[3 * corners[corner] + 1];
    z += vertices[3 * corners[corner] + 2];
  }
  return [origin[0] + x / 8, origin[1] + y / 8, origin[2] + z / 8];
}

export function isSponge(mesh: Mesh, element: number): boolean {
  return mesh.sponge?.(...elementCentre(mesh, element)) !== undefined;
}

export function allElements(mesh: Mesh): Uint32Array {
  return new Uint32Array(elementCount(mesh)).map((_, element) => element);
}

/** In rising order. A typed array's own `filter` takes several times as long. */
export function elementsWhere(mesh: Mesh, isChosen: (element: number) => boolean): Uint32Array {
  const chosen = new Uint32Array(elementCount(mesh));
  let count = 0;
  for (let element = 0; element < chosen.length; element++) if (isChosen(element)) chosen[count++] = element;
  return chosen.slice(0, count);
}

/** The elements that are not sponge. */
export function domainElements(mesh: Mesh): Uint32Array {
  return elementsWhere(mesh, (element) => !isSponge(mesh, element));
}

/** The ranges of some elements' nodes along x, y and z, in model coordinates. */
export function boundsOf({ origin, vertices, corners, curves }: Mesh, elements: Iterable<number>): Range[] {
  const nodes = curves ? 27 : 8;
  return origin.map((offset, axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (const element of elements) {
      for (let node = nodes * element; node < nodes * (element + 1); node++) {
        const value = curves ? curves[3 * node + axis] : vertices[3 * corners[node] + axis];
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
    }
    return [offset + low, offset + high];
  });
}
