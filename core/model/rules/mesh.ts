import { boundariesOf } from '../boundaries.ts';
import { unreadFile } from './common.ts';
import { findGroup, groupLabel } from '../imported-mesh.ts';
import type { FieldPath, Problem } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import type { Model } from '../schema.ts';
import { listOf } from '../wording.ts';

/** The elements along x and y at the surface, and the sheets, of a mesh that the model fixes entirely. */
function fixedCounts({ mesh, layers }: Model): [number, number, number] | undefined {
  if (!mesh?.columns || layers.some(({ elements }) => !elements)) return undefined;
  return [...mesh.columns, layers.reduce((sum, { elements = 0 }) => sum + elements, 0)];
}

function* doublingProblems(model: Model): Generator<Problem> {
  const doublings = model.mesh?.doublings ?? [];
  if (doublings.length === 0) return;
  const counts = fixedCounts(model);
  if (!counts) {
    yield {
      field: ['mesh', 'doublings'],
      message: 'Doublings count sheets of elements, so they need a mesh that is fixed.',
      remedy: 'Give mesh.columns and elements for every layer, or leave doublings out: the mesh coarsens by itself.',
    };
    return;
  }
  const [nx, ny, sheets] = counts;
  const width = 2 ** (doublings.length + 1);
  if (nx % width !== 0 || ny % width !== 0) {
    yield {
      field: ['mesh', 'columns'],
      message: `The widest doubling bricks span ${width} columns, and do not fit ${nx} by ${ny}.`,
      remedy: `Give multiples of ${width}.`,
    };
  }
  for (const [index, sheet] of doublings.entries()) {
    const field = ['mesh', 'doublings', index];
    if (sheet > sheets) {
      yield { field, message: `The mesh has no sheet ${sheet}.`, remedy: `Give 2 to ${sheets}.` };
    } else if (doublings.findIndex((other) => Math.abs(other - sheet) < 2) < index) {
      yield { field, message: 'This doubling shares a sheet with another.', remedy: 'Keep them 2 or more apart.' };
    }
  }
}

function* voidProblems({ mesh }: Model): Generator<Problem> {
  for (const [index, box] of (mesh?.voids ?? []).entries()) {
    const axis = (['x', 'y', 'z'] as const).find((key) => box[key][0] > box[key][1]);
    if (!axis) continue;
    yield {
      field: ['mesh', 'voids', index, axis],
      message: 'This range falls.',
      remedy: 'Give the lower value first; z is a height, negative below z = 0.',
    };
  }
}

/** A period that is any shorter would join an element to the same neighbour twice. */
export const LEAST_PERIOD = 3;

function* boundaryProblems(model: Model): Generator<Problem> {
  const { sides, top } = boundariesOf(model);
  const { columns, doublings = [] } = model.mesh ?? {};
  const least = LEAST_PERIOD * 2 ** doublings.length;
  if (sides === 'periodic' && columns?.some((count) => count < least)) {
    yield {
      field: ['mesh', 'columns'],
      message: `Periodic sides need ${LEAST_PERIOD} elements between them, at every depth.`,
      remedy: `Give ${least} columns or more each way.`,
    };
  }
  if (top === 'sponge' && typeof (model.terrain ?? 0) !== 'number') {
    yield {
      field: ['boundaries', 'top'],
      message: 'A sponge can lie only on level ground.',
      remedy: 'Use stacey, or leave out the terrain.',
    };
  }
}

/** What only a mesh that Lobatto makes can be told. */
const MESHER_KEYS = [
  'pointsPerWavelength',
  'elementSize',
  'columns',
  'coarsen',
  'leastWaterDepth',
  'doublings',
  'regions',
  'voids',
] as const;

function* importProblems(model: Model): Generator<Problem, void, void> {
  const { mesh = {}, sea, layers } = model;
  if (mesh.file === undefined) {
    const key = (['groups', 'scale'] as const).find((name) => mesh[name]);
    if (key)
      yield { field: ['mesh', key], message: 'This belongs to an imported mesh.', remedy: 'Give mesh.file too.' };
    return;
  }
  if (!mesh.data) return yield unreadFile(['mesh'], mesh.file);
  const idle: FieldPath[] = [
    ...MESHER_KEYS.filter((key) => mesh[key] !== undefined).map((key) => ['mesh', key]),
    ...layers.flatMap(({ elements }, index) => (elements ? [['layers', index, 'elements']] : [])),
  ];
  for (const field of idle) yield { field, message: 'An imported mesh is used as it stands.', remedy: 'Remove this.' };
  if (sea) {
    const remedy = 'Mesh the water too, and give its group a vs of 0.';
    yield { field: ['sea'], message: 'No sea is added to an imported mesh.', remedy };
  }
  if (boundariesOf(model).sides === 'periodic') {
    const message = 'An imported mesh cannot have periodic sides, which a plane wave needs too.';
    yield { field: ['mesh', 'file'], message, remedy: 'Let Lobatto make the mesh.' };
  }
  const { volumes } = mesh.data;
  const labels = volumes.slice(0, LIMITS.problems).map((group) => JSON.stringify(groupLabel(group)));
  for (const [index, { group }] of (mesh.groups ?? []).entries()) {
    if (findGroup(volumes, group)) continue;
    yield {
      field: ['mesh', 'groups', index, 'group'],
      message: `The mesh has no group ${JSON.stringify(group)}.`,
      remedy: labels.length > 0 ? `Write ${listOf(labels, 'or')}.` : 'It has none: give the materials as layers.',
    };
  }
}

/** Faults in an imported mesh's settings, the boundaries, the doublings and the voids. */
export function* meshProblems(model: Model): Generator<Problem> {
  yield* importProblems(model);
  yield* doublingProblems(model);
  yield* voidProblems(model);
  yield* boundaryProblems(model);
}
