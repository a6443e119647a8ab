import { PLACES } from '../../mesh/topology.ts';
import { areEqual } from '../../model/vector.ts';
import { BackendError } from '../backend-types.ts';
import type { Patch, PatchNumbering } from './patch-numbering.ts';
import { type PatchVariant, planeStride } from './variant.ts';

/** A patch's header, as `Patch` in patch-points.wgsl. */
export const HEADER_WORDS = 8;

const NO_NODE = 0xfff;
const MOST_LINKS = 0xff;
const EMPTY_PAIR = (NO_NODE << 12) | NO_NODE;

/** Long enough to hide the wait for a run's first patch. */
export const LONGEST_RUN = 16;

/** The workgroups that share a group's patches: whole lots of them, so that the last lot does not leave a card half idle. */
export function runCount(patchCount: number, { ahead, leastRuns }: PatchVariant): number {
  return ahead ? Math.min(patchCount, leastRuns * Math.ceil(patchCount / (leastRuns * LONGEST_RUN))) : patchCount;
}

/**
 * The tables of patch-points.wgsl for a group of patches: their headers, their links, and
 * their shapes. A shape says which element nodes lie at each of a patch's points.
 */
export function buildPatchTables(
  numbering: PatchNumbering,
  patches: readonly Patch[],
  variant: PatchVariant,
): Uint32Array[] {
  let linkWord = HEADER_WORDS * patches.length;
  let shapeWord = patches.reduce((sum, patch) => sum + patch.points - patch.innerPoints, linkWord);
  const fixed = new Uint32Array(shapeWord);
  const shapes: Uint32Array[] = [];
  const known = new Map<number, { places: Uint16Array; word: number }>();
  const localFirst = new Uint16Array(numbering.topology.entityCount);
  const places = new Uint16Array(PLACES * variant.elements);

  patches.forEach((patch, index) => {
    const { firstPoint, innerPoints, ownPoints, points, firstSlot, elements } = patch;
    numberLocally(numbering, patch, localFirst, fixed, linkWord);
    const hash = findPlaces(numbering, patch, localFirst, places);
    let shape = known.get(hash);
    if (!shape || !areEqual(shape.places, places)) {
      known.set(hash, (shape = { places: places.slice(), word: shapeWord }));
      shapes.push(buildShape(numbering, places, patch, variant));
      shapeWord += shapes[shapes.length - 1].length;
    }
    const header = [
      firstPoint,
      innerPoints,
      ownPoints,
      points,
      shape.word,
      linkWord - innerPoints,
      firstSlot - ownPoints,
      elements.length,
    ];
    fixed.set(header, HEADER_WORDS * index);
    linkWord += points - innerPoints;
  });

  const allShapes = new Uint32Array(shapeWord - fixed.length);
  let end = 0;
  for (const shape of shapes) {
    allShapes.set(shape, end);
    end += shape.length;
  }
  return [fixed, allShapes];
}

/** Notes each entity's first local point, and lists the links from `to` on. */
function numberLocally(
  { topology: { dimensions }, nodeMap: { entitySizes }, firstPoint, handedSlots }: PatchNumbering,
  { entities, innerEntities, ownEntities }: Patch,
  localFirst: Uint16Array,
  words: Uint32Array,
  to: number,
): void {
  for (let at = 0, local = 0; at < entities.length; at++) {
    const entity = entities[at];
    const size = entitySizes[dimensions[entity]];
    localFirst[entity] = local;
    local += size;
    if (at < innerEntities) continue;
    const first = at < ownEntities ? handedSlots[entity] : firstPoint[entity];
    for (let link = first; link < first + size; link++) words[to++] = link;
  }
}

/** Writes the first local point and the orientation at each place, which settle a patch's shape, and returns their hash. */
function findPlaces(
  { topology: { entities, orientations } }: PatchNumbering,
  { elements }: Patch,
  localFirst: Uint16Array,
  places: Uint16Array,
): number {
  let to = 0;
  let hash = 0;
  for (const element of elements) {
    for (let at = PLACES * element; at < PLACES * (element + 1); at++) {
      places[to] = 8 * localFirst[entities[at]] + orientations[at];
      hash = Math.imul(hash ^ places[to++] ^ (hash >>> 15), 0x01000193);
    }
  }
  places.fill(0xffff, to);
  return hash >> 2;
}

/** Each point's first two nodes, as patch-points.wgsl reads them, and then the further pairs that those link to. */
function buildShape(
  { nodeMap }: PatchNumbering,
  places: Uint16Array,
  { elements, points }: Patch,
  variant: PatchVariant,
): Uint32Array {
  const { nodeCount, offsets } = nodeMap;
  const size = Math.round(Math.cbrt(nodeCount));
  const plane = planeStride(size);
  const words = new Array<number>(points).fill(EMPTY_PAIR);
  for (let element = 0; element < elements.length; element++) {
    for (let node = 0; node < nodeCount; node++) {
      const place = places[PLACES * element + nodeMap.places[node]];
      const point = (place >> 3) + offsets[(place & 7) * nodeCount + node];
      const address = (Math.floor(node / size ** 2) * variant.elements + element) * plane + (node % size ** 2);
      // A full pair moves to the end, and the point's own word links to it.
      if (((words[point] >> 12) & NO_NODE) !== NO_NODE) {
        words[point] = ((words.push(words[point]) - points) << 24) | EMPTY_PAIR;
      }
      const shift = (words[point] & NO_NODE) === NO_NODE ? 0 : 12;
      words[point] = (words[point] & ~(NO_NODE << shift)) | (address << shift);
    }
  }
  if (words.length - points > MOST_LINKS)
    throw new BackendError(
      `The mesh has too many elements at its edges for ${variant.name}. Give a smaller --variant.`,
    );
  return Uint32Array.from(words);
}
