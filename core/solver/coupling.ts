import type { Basis } from '../mesh/basis.ts';
import { elementMap } from '../mesh/element-map.ts';
import { isFluidElement, type Mesh } from '../mesh/mesh.ts';
import { createNodeMap, elementPoints, plainNumbering } from '../mesh/numbering.ts';
import { allElements } from '../mesh/selection.ts';
import { elementsAtShore } from '../mesh/shore.ts';
import { buildTopology, faceNeighbours } from '../mesh/topology.ts';
import { add, dot, type Vec3 } from '../model/vector.ts';
import { faceNodes } from './element-nodes.ts';
import { assembleMass } from './mass.ts';
import { sampledPiece } from './media.ts';

export interface ElementNode {
  readonly element: number;
  readonly node: number;
}

/** A point where fluid meets solid. The fluid takes area · u as a load, and the solid −area χ̈. */
export interface WettedPoint {
  /** The normal out of the fluid, times the area that the point stands for. */
  readonly area: Vec3;
  readonly fluid: ElementNode;
  readonly solid: ElementNode;
  /** area² over the two masses, in 1/s²: the squared frequency at which the point would ring on its own. */
  readonly rate: number;
}

/** The points of every face that a fluid element shares with a solid one. */
export function findWettedPoints(whole: Mesh, basis: Basis): WettedPoint[] {
  const shore = elementsAtShore(whole);
  if (shore.length === 0) return [];
  const mesh = sampledPiece(whole, basis, shore);
  const elements = allElements(mesh);
  const numbering = plainNumbering(buildTopology(mesh, elements), createNodeMap(basis.degree));
  const neighbours = faceNeighbours(numbering.topology);
  const isFluidAt = (index: number): boolean => isFluidElement(mesh, index);
  const fluidSides = new Map<number, ElementNode & { area: Vec3 }>();
  const solidSides = new Map<number, ElementNode>();
  shore.forEach((element, index) => {
    const wetted = neighbours
      .subarray(6 * index, 6 * index + 6)
      .reduce((faces, other, face) => faces | (Number(other >= 0 && isFluidAt(other) !== isFluidAt(index)) << face), 0);
    const points = elementPoints(numbering, index);
    for (const { node, area } of faceNodes(basis, elementMap(mesh, index), wetted)) {
      const before = fluidSides.get(points[node])?.area ?? [0, 0, 0];
      if (isFluidAt(index)) fluidSides.set(points[node], { element, node, area: add(before, area) });
      else solidSides.set(points[node], { element, node });
    }
  });

  const [fluidMass, solidMass] = [true, false].map((fluid) =>
    assembleMass(mesh, basis, elements, numbering, (element) => isFluidElement(mesh, element) === fluid),
  );
  return Array.from(fluidSides, ([point, { area, ...fluid }]) => ({
    area,
    fluid,
    solid: solidSides.get(point) as ElementNode,
    rate: dot(area, area) / (fluidMass[point] * solidMass[point]),
  }));
}
