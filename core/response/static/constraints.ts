import { type ElementForm, pointsOf, pointTable } from '../../krylov/element-form.ts';
import { type Basis, basisValues } from '../../mesh/basis.ts';
import { createNodeMap, plainNumbering } from '../../mesh/numbering.ts';
import { PLACES, type Topology } from '../../mesh/topology.ts';
import { RowBuilder, type SparseMatrix } from '../../model/sparse-matrix.ts';
import { between } from '../../model/surface.ts';
import type { NestedMesh } from './nested-mesh.ts';

/** The points of a nested mesh at one degree, and how they follow from those that are free. */
export interface Constrained extends Omit<ElementForm, 'terms'> {
  /** Takes a field at the free points to all: itself there, its host's where a point hangs, and zero on the walls. */
  readonly spread: SparseMatrix;
  readonly isFree: Uint8Array;
  /** For each point, one node that stands on it, as an index into `points`. */
  readonly owners: Uint32Array;
}

function wallPoints({ mesh }: NestedMesh, basis: Basis, points: Uint32Array, pointCount: number): Uint8Array {
  const { size, degree } = basis;
  const isOnWall = new Uint8Array(pointCount);
  mesh.absorbingFaces.forEach((faces, element) => {
    if (!faces) return;
    pointsOf({ basis, points }, element).forEach((point, node) => {
      for (let axis = 0; axis < 3; axis++) {
        const at = Math.floor(node / size ** axis) % size;
        if ((at === 0 && faces & (1 << (2 * axis))) || (at === degree && faces & (2 << (2 * axis))))
          isOnWall[point] = 1;
      }
    });
  });
  return isOnWall;
}

export function constrain(nested: NestedMesh, topology: Topology, basis: Basis): Constrained {
  const { mesh, cells, hosts } = nested;
  const numbering = plainNumbering(topology, createNodeMap(basis.degree));
  const { pointCount, nodeMap } = numbering;
  const { nodeCount, places } = nodeMap;
  const { size } = basis;
  const points = pointTable(numbering);
  // Larger elements come first, so a point that one shares with a smaller is owned by the larger, and is free.
  const owners = new Uint32Array(pointCount);
  for (let at = points.length - 1; at >= 0; at--) owners[points[at]] = at;
  const isOnWall = wallPoints(nested, basis, points, pointCount);

  const known = new Map<number, Float64Array>();
  const valuesAt = (element: number, host: number, axis: number, index: number): Float64Array => {
    const [from, to] = cells[host][axis];
    const along = between(cells[element][axis][0], cells[element][axis][1], (basis.points[index] + 1) / 2);
    const reference = (2 * (along - from)) / (to - from) - 1;
    let values = known.get(reference);
    if (!values)
      known.set(
        reference,
        (values = basisValues(basis, reference).map((value) => (Math.abs(value) < 1e-13 ? 0 : value))),
      );
    return values;
  };

  const rows = new RowBuilder(pointCount, 6);
  const isFree = new Uint8Array(pointCount);
  for (let point = 0; point < pointCount; point++) {
    const element = Math.floor(owners[point] / nodeCount);
    const node = owners[point] % nodeCount;
    const host = hosts[PLACES * element + places[node]];
    if (host < 0 && !isOnWall[point]) {
      isFree[point] = 1;
      rows.add(point, 1);
    } else if (!isOnWall[point]) {
      const xi = valuesAt(element, host, 0, node % size);
      const eta = valuesAt(element, host, 1, Math.floor(node / size) % size);
      const zeta = valuesAt(element, host, 2, Math.floor(node / (size * size)));
      for (let k = 0; k < size; k++) {
        for (let j = 0; zeta[k] && j < size; j++) {
          for (let i = 0; eta[j] && i < size; i++) {
            const master = points[nodeCount * host + i + size * (j + size * k)];
            if (xi[i] && !isOnWall[master]) rows.add(master, xi[i] * eta[j] * zeta[k]);
          }
        }
      }
    }
    rows.endRow();
  }
  return { mesh, basis, points, pointCount, spread: rows.matrix, isFree, owners };
}
