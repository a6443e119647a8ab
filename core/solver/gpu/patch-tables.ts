import { PLACES } from '../../mesh/topology.ts';
import { BackendError } from '../backend-types.ts';
import type { Patch, PatchNumbering } from './patch-numbering.ts';
import { type PatchVariant, planeStride } from './variant.ts';

/** A patch's header: first point, inner points, all points, shape, rim points, first slot; padded to a sector. */
export const HEADER_WORDS = 8;

const NO_NODE = 0xfff;
const MOST_LINKS = 0xff;
const EMPTY_PAIR = (NO_NODE << 12) | NO_NODE;

/** Long enough to hide the wait for a run's first patch. */
const LONGEST_RUN = 8;

/** The patches that one workgroup takes in turn. */
export function runLength(patchCount: number, { ahead, leastRuns }: PatchVariant): number {
  return ahead ? Math.max(1, Math.min(LONGEST_RUN, Math.floor(patchCount / leastRuns))) : 1;
}

/**
 * The tables of step-patch.wgsl for a group of patches: their count and run length, their headers, their rim points,
 * and their shapes. A shape says which element nodes lie at each of a patch's points. The rim points take slots from
 * `firstSlot` on.
 */
export function buildPatchTables(
  numbering: PatchNumbering,
  patches: readonly Patch[],
  firstSlot: number,
  variant: PatchVariant,
): Uint32Array {
  const firstRimWord = HEADER_WORDS * (patches.length + 1);
  const firstShapeWord = patches.reduce((sum, patch) => sum + patch.points - patch.innerPoints, firstRimWord);
  const fixed = new Uint32Array(firstShapeWord);
  const shapes: Uint32Array[] = [];
  const shapeStarts = new Map<string, number>();
  const localFirst = new Uint16Array(numbering.topology.entityCount);
  let [rimWord, shapeWord] = [firstRimWord, firstShapeWord];

  fixed.set([patches.length, runLength(patches.length, variant)]);
  patches.forEach((patch, index) => {
    numberLocally(numbering, patch, localFirst, fixed, rimWord);
    const places = placesOf(numbering, patch, localFirst);
    const key = String.fromCharCode.apply(null, places);
    let shape = shapeStarts.get(key);
    if (shape === undefined) {
      shapeStarts.set(key, (shape = shapeWord));
      shapes.push(buildShape(numbering, places, patch.points, variant));
      shapeWord += shapes[shapes.length - 1].length;
    }
    const slot = firstSlot + rimWord - firstRimWord;
    fixed.set([patch.firstPoint, patch.innerPoints, patch.points, shape, rimWord, slot], HEADER_WORDS * (index + 1));
    rimWord += patch.points - patch.innerPoints;
  });

  const tables = new Uint32Array(shapeWord);
  let end = 0;
  for (const piece of [fixed, ...shapes]) {
    tables.set(piece, end);
    end += piece.length;
  }
  return tables;
}

/** Notes each entity's first local point, and lists the rim's points from `to` on. */
function numberLocally(
  { topology: { dimensions }, nodeMap: { entitySizes }, firstPoint }: PatchNumbering,
  { entities, innerEntities }: Patch,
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
    for (let point = firstPoint[entity], end = point + size; point < end; point++) words[to++] = point;
  }
}

/** The first local point and the orientation at each place, which settle a patch's shape. */
function placesOf(
  { topology: { entities, orientations } }: PatchNumbering,
  { elements }: Patch,
  localFirst: Uint16Array,
): number[] {
  const places = new Array<number>(PLACES * elements.length);
  for (let seat = 0, to = 0; seat < elements.length; seat++) {
    for (let at = PLACES * elements[seat], end = at + PLACES; at < end; at++)
      places[to++] = 8 * localFirst[entities[at]] + orientations[at];
  }
  return places;
}

/** Each point's first two nodes, as step-patch.wgsl reads them, and then the further pairs that those link to. */
function buildShape(
  { nodeMap }: PatchNumbering,
  places: readonly number[],
  points: number,
  variant: PatchVariant,
): Uint32Array {
  const { nodeCount, offsets } = nodeMap;
  const size = Math.round(Math.cbrt(nodeCount));
  const plane = planeStride(size);
  const words = new Array<number>(points).fill(EMPTY_PAIR);
  for (let element = 0; element < places.length / PLACES; element++) {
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
