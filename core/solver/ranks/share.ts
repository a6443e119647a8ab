import type { Basis } from '../../mesh/basis.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { createNodeMap, elementPoints } from '../../mesh/numbering.ts';
import { buildTopology } from '../../mesh/topology.ts';
import type { LoadTable } from '../loads.ts';
import type { Scales } from '../scales.ts';
import type { SurveyedSeam } from './seam.ts';

/** In a rank's table of loads, an element that is another's. Its loads still act on the points that both have. */
export const FOREIGN = -1;

/** What makes a problem one rank's part of a larger one. */
export interface Share {
  readonly seams: readonly SurveyedSeam[];
  /** These stand in for the problem's own. */
  readonly loads: LoadTable;
  /** For each foreign element in turn, the point of its phase's seam at each node, or more than the seam has. */
  readonly foreignPoints: readonly Uint32Array[];
  /** Of the whole, so that all ranks work in the same units. */
  readonly scales: Scales;
  readonly largestPushes: Float64Array;
}

/** `corners` are the foreign elements', as the rank's vertices. The count of those stands for any that it lacks. */
export function findForeignPoints(
  mesh: Mesh,
  { degree }: Basis,
  seams: readonly SurveyedSeam[],
  { elements, inFluid }: LoadTable,
  corners: Uint32Array,
): Uint32Array[] {
  const phases = inFluid.filter((_, at) => elements[at] === FOREIGN);
  if (phases.length === 0) return [];
  const nodeMap = createNodeMap(degree);
  const vertexCount = mesh.vertices.length / 3 + 1;
  const topology = buildTopology(
    { ...mesh, vertices: new Float64Array(3 * vertexCount), corners, twins: undefined },
    Uint32Array.from(phases.keys()),
  );
  const numberings = [false, true].map((fluid) => {
    const surveyed = seams.find(({ seam }) => seam.fluid === fluid);
    const pointCount = surveyed?.seam.pointCount ?? 0;
    const byName = new Map(
      surveyed?.entities.map(({ least, opposite, firstPoint }) => [least * vertexCount + opposite, firstPoint]),
    );
    const firstPoint = topology.leastVertex.map((least, entity) =>
      topology.dimensions[entity] === 3
        ? pointCount
        : (byName.get(least * vertexCount + topology.oppositeVertex[entity]) ?? pointCount),
    );
    return { topology, nodeMap, firstPoint, pointCount };
  });
  return phases.map((fluid, index) => elementPoints(numberings[Number(fluid)], index));
}
