import { range } from 'd3-array';
import { isFluid } from '../model/material.ts';
import { isFluidElement, joinedCorners, type Mesh } from './mesh.ts';
import { elementsAt } from './piece.ts';
import { buildTopology, faceNeighbours, placeCoordinates, PLACES } from './topology.ts';

/** The elements with a corner that both phases touch. */
export function elementsAtShore(mesh: Mesh): Uint32Array {
  if (!mesh.materials.some(isFluid)) return new Uint32Array();
  const phases = new Uint8Array(mesh.vertices.length / 3);
  joinedCorners(mesh).forEach((vertex, at) => (phases[vertex] |= isFluidElement(mesh, at >> 3) ? 1 : 2));
  return elementsAt(
    mesh,
    phases.map((both) => Number(both === 3)),
  );
}

const PLACES_ON_FACE = range(6).map((face) =>
  range(PLACES).filter((place) => placeCoordinates(place)[face >> 1] === 2 * (face & 1)),
);
/** An element that has a face for an edge has one for the edge's ends too, so edges come first. */
const EDGES_THEN_VERTICES = [1, 0].flatMap((dimension) =>
  range(PLACES).filter((place) => placeCoordinates(place).filter((at) => at === 1).length === dimension),
);

/**
 * Ties elements together so that any set of whole bundles which has a point where fluid meets solid also has both sides
 * of a face there. Such a set can couple its phases without asking others. Gives the first element of each one's bundle.
 */
export function bundleShore(mesh: Mesh): Map<number, number> {
  const elements = elementsAtShore(mesh);
  if (elements.length === 0) return new Map();
  const topology = buildTopology(mesh, elements);
  const parents = elements.map((_, index) => index);
  function rootOf(index: number): number {
    for (; parents[index] !== index; index = parents[index]) parents[index] = parents[parents[index]];
    return index;
  }
  function tie(one: number, other: number): void {
    const roots = [rootOf(one), rootOf(other)];
    parents[Math.max(...roots)] = Math.min(...roots);
  }

  const wetting = new Map<number, number[]>();
  faceNeighbours(topology).forEach((other, side) => {
    const index = Math.floor(side / 6);
    if (other < 0 || !isFluidElement(mesh, elements[index]) || isFluidElement(mesh, elements[other])) return;
    tie(index, other);
    for (const place of PLACES_ON_FACE[side % 6]) {
      const entity = topology.entities[PLACES * index + place];
      wetting.set(entity, [...(wetting.get(entity) ?? []), index]);
    }
  });
  elements.forEach((_, index) => {
    for (const place of EDGES_THEN_VERTICES) {
      const others = wetting.get(topology.entities[PLACES * index + place]);
      if (others?.every((other) => rootOf(other) !== rootOf(index))) tie(index, others[0]);
    }
  });
  return new Map(Array.from(elements, (element, index) => [element, elements[rootOf(index)]]));
}
