// How a rank finds its seams, together with its neighbours.
import { bisectLeft } from 'd3-array';
import type { Basis } from '../../mesh/basis.ts';
import { isFluidElement, type Mesh } from '../../mesh/mesh.ts';
import { createNodeMap, elementPoints, entityPoints, type Numbering, plainNumbering } from '../../mesh/numbering.ts';
import { type Partition, partitionOf } from '../../mesh/partition.ts';
import { elementsAt } from '../../mesh/piece.ts';
import type { Topology } from '../../mesh/topology.ts';
import { findWettedPoints } from '../coupling.ts';
import { assembleMass, holdReleased } from '../mass.ts';
import { assembleStacey, rowOf } from '../stacey.ts';
import { SYMMETRIC_LENGTH } from '../symmetric.ts';
import type { Network } from './network.ts';
import { Seam, SeamSum, type SurveyedSeam, TOTALS } from './seam.ts';

/** The vertices of a rank's mesh that another rank has too, ascending. */
export interface Border {
  readonly rank: number;
  readonly vertices: Uint32Array;
}

/** The entities that are named by a border's vertices, under names that mean the same on its other side. */
function candidatesOn(
  { dimensions, leastVertex, oppositeVertex }: Topology,
  { vertices }: Border,
): Map<number, number> {
  const places = new Map(Array.from(vertices, (vertex, at) => [vertex, at]));
  const candidates = new Map<number, number>();
  dimensions.forEach((dimension, entity) => {
    const least = dimension < 3 ? places.get(leastVertex[entity]) : undefined;
    const opposite = least === undefined ? undefined : places.get(oppositeVertex[entity]);
    if (least !== undefined && opposite !== undefined) candidates.set(least * vertices.length + opposite, entity);
  });
  return candidates;
}

/** For each border, the entities that both sides have. Two vertices in common need not make an edge in common. */
async function findCommon(network: Network, topology: Topology, borders: readonly Border[]): Promise<number[][]> {
  const candidates = borders.map((border) => candidatesOn(topology, border));
  async function swap(outgoing: readonly Float64Array[], lengths: readonly number[]): Promise<Float64Array[]> {
    const links = borders.map(({ rank }, at) => ({
      rank,
      outgoing: outgoing[at],
      incoming: new Float64Array(lengths[at]),
    }));
    await network.begin(0, links).finish();
    return links.map(({ incoming }) => incoming);
  }
  const names = candidates.map((own) => Float64Array.from(own.keys()).sort());
  const counts = await swap(
    names.map(({ length }) => Float64Array.of(length)),
    names.map(() => 1),
  );
  const theirs = await swap(
    names,
    counts.map(([count]) => count),
  );
  return theirs.map((list, at) => Array.from(list).flatMap((name) => candidates[at].get(name) ?? []));
}

/** Writes what this rank's elements give to the totals of some points. */
function writeShares(
  mesh: Mesh,
  basis: Basis,
  { partition, numbering }: { partition: Partition; numbering: Numbering },
  points: readonly number[],
  shares: Float64Array,
): void {
  const { elements, fluid } = partition;
  const mass = assembleMass(mesh, basis, elements, numbering);
  holdReleased(mesh, basis, elements, numbering, mass);
  const dashpots = assembleStacey(mesh, basis, partition, numbering);
  const areas = new Map<number, readonly number[]>();
  for (const { fluid: side, area } of fluid ? findWettedPoints(mesh, basis) : []) {
    const index = bisectLeft(elements, side.element);
    if (elements[index] === side.element) areas.set(elementPoints(numbering, index)[side.node], area);
  }
  points.forEach((point, at) => {
    const [first, row] = [TOTALS.width * at, rowOf(dashpots, point)];
    shares[first + TOTALS.mass] = mass[point];
    shares.set(areas.get(point) ?? [], first + TOTALS.area);
    if (row !== undefined)
      shares.set(
        dashpots.matrices.subarray(SYMMETRIC_LENGTH * row, SYMMETRIC_LENGTH * (row + 1)),
        first + TOTALS.dashpots,
      );
  });
}

/** Every rank must call this at once. `borders` ascend by rank. */
export async function surveySeams(
  network: Network,
  mesh: Mesh,
  basis: Basis,
  borders: readonly Border[],
): Promise<SurveyedSeam[]> {
  const isOnBorder = new Uint8Array(mesh.vertices.length / 3);
  for (const { vertices } of borders) for (const vertex of vertices) isOnBorder[vertex] = 1;
  const near = elementsAt(mesh, isOnBorder);
  const surveyed: SurveyedSeam[] = [];
  for (const fluid of [true, false]) {
    const elements = near.filter((element) => isFluidElement(mesh, element) === fluid);
    const partition = partitionOf(mesh, elements, fluid);
    const { topology } = partition;
    const common = await findCommon(network, topology, borders);
    const entities = [...new Set(common.flat())];
    if (entities.length === 0) continue;

    const numbering = plainNumbering(topology, createNodeMap(basis.degree));
    const points: number[] = [];
    const inSeam = { ...numbering, firstPoint: new Uint32Array(topology.entityCount) };
    for (const entity of entities) {
      inSeam.firstPoint[entity] = points.length;
      points.push(...entityPoints(numbering, entity));
    }
    const neighbours = borders
      .map(({ rank }, at) => ({ rank, points: common[at].flatMap((entity) => entityPoints(inSeam, entity)) }))
      .filter((neighbour) => neighbour.points.length > 0);
    const seam = new Seam(network, fluid, points.length, neighbours);
    const sum = new SeamSum(seam, TOTALS.width);
    writeShares(mesh, basis, { partition, numbering }, points, sum.values);
    sum.begin();
    await sum.finish();
    surveyed.push({
      seam,
      totals: sum.values,
      entities: entities.map((entity) => ({
        fluid,
        least: topology.leastVertex[entity],
        opposite: topology.oppositeVertex[entity],
        firstPoint: inSeam.firstPoint[entity],
        absorbs: sum.values[TOTALS.width * inSeam.firstPoint[entity] + TOTALS.dashpots] > 0,
      })),
    });
  }
  return surveyed;
}
