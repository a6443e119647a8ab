import { bodyProblems } from './body.ts';
import { atMostOne, exactlyOne, rangeProblems, tooMany, unreadFile } from './common.ts';
import { basinFloorsOf, materialsOf, surfacesOf } from '../ground.ts';
import type { FieldPath, Problem } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import { type PlacedMaterial, placedMaterials } from '../material-extents.ts';
import { attenuationProblems, materialProblems } from './material.ts';
import type { Model, Surface } from '../schema.ts';
import { surveyLayers } from '../survey.ts';
import { figure } from '../wording.ts';

function* surfaceProblems(surface: Surface, field: FieldPath): Generator<Problem> {
  if (typeof surface === 'number') return;
  if ('file' in surface) yield unreadFile(field, surface.file);
  else if ('hills' in surface) {
    yield* tooMany([...field, 'hills'], surface.hills.length, LIMITS.hills, 'hills', 'Give a grid of heights.');
  } else {
    const { heights } = surface;
    yield* rangeProblems({ x: surface.x, y: surface.y }, field);
    yield* tooMany(field, heights.length * heights[0].length, LIMITS.gridHeights, 'heights', 'Crop or thin the grid.');
    const ragged = heights.findIndex((row) => row.length !== heights[0].length);
    if (ragged < 0) return;
    yield {
      field: [...field, 'heights', ragged],
      message: `This row has ${heights[ragged].length} heights and the first has ${heights[0].length}.`,
      remedy: 'Give every row the same number.',
    };
  }
}

/** The problem of a layer whose base is not below its top at some point. */
export function crossingProblem(model: Model, layer: number, [x, y]: readonly [number, number]): Problem {
  const level = surfacesOf(model).every(({ surface }) => typeof surface === 'number');
  const where = level ? '' : ` at x = ${figure(x)}, y = ${figure(y)}`;
  if (layer === model.layers.length - 1) {
    return {
      field: ['domain', 'depth'],
      message: `The floor, at z = ${figure(-model.domain.depth)} m, is not below the top of the last layer${where}.`,
      remedy: `Make the domain deeper${layer > 0 ? ', or leave out the layers that lie below it' : ''}. Depth is positive downwards.`,
    };
  }
  return {
    field: ['layers', layer, 'bottom'],
    message: 'The base of this layer is nowhere below its top.',
    remedy: 'Lower it, or remove the layer. It is a height, so it is negative below z = 0.',
  };
}

function* layerProblems({ layers }: Model): Generator<Problem> {
  yield* tooMany(['layers'], layers.length, LIMITS.layers, 'layers', 'Merge the thinnest.');
  for (const [index, layer] of layers.entries()) {
    if (index < layers.length - 1) yield* exactlyOne(layer, ['thickness', 'bottom'], ['layers', index]);
    else if (layer.thickness !== undefined || layer.bottom !== undefined) {
      const key = layer.thickness === undefined ? 'bottom' : 'thickness';
      yield {
        field: ['layers', index, key],
        message: `The last layer reaches the floor, so it has no ${key}.`,
        remedy: `Remove ${key}, or add the layer that lies below.`,
      };
    }
  }
}

function* regionProblems({ mesh, layers }: Model): Generator<Problem> {
  if (!mesh?.regions?.length) return;
  if (!mesh.columns || layers.some(({ elements }) => !elements)) {
    yield {
      field: ['mesh', 'regions'],
      message: 'Regions count elements, so they need a mesh that is fixed.',
      remedy: 'Give mesh.columns, and elements for every layer.',
    };
    return;
  }
  const counts = {
    x: mesh.columns[0],
    y: mesh.columns[1],
    z: layers.reduce((sum, { elements = 0 }) => sum + elements, 0),
  };
  for (const [index, region] of mesh.regions.entries()) {
    for (const axis of ['x', 'y', 'z'] as const) {
      const [first, last] = region[axis];
      if (first <= last && last <= counts[axis]) continue;
      yield {
        field: ['mesh', 'regions', index, axis],
        message: `Elements ${first} to ${last} are not a range within the mesh.`,
        remedy: `Give the lower first, both from 1 to ${counts[axis]}.`,
      };
    }
  }
}

function geometryProblems(model: Model): Problem[] {
  const { domain, layers, bodies = [] } = model;
  const given = [
    ...rangeProblems({ x: domain.x, y: domain.y }, ['domain']),
    ...layerProblems(model),
    ...tooMany(['bodies'], bodies.length, LIMITS.bodies, 'bodies', 'Give them as a gridded model.'),
    ...bodies.flatMap((body, index) => [...bodyProblems(body, ['bodies', index])]),
    ...[...surfacesOf(model), ...basinFloorsOf(model)].flatMap(({ surface, field }) => [
      ...surfaceProblems(surface, field),
    ]),
  ];
  if (given.length > 0) return given;
  return surveyLayers(model).flatMap(({ thinnest, thinnestAt, thickest }, layer) =>
    (layer === layers.length - 1 ? thinnest : thickest) > 0 ? [] : crossingProblem(model, layer, thinnestAt),
  );
}

/** Faults in the domain, the layers and bodies, their materials and the mesh overrides. */
export function* groundProblems(model: Model): Generator<Problem> {
  const geometry = geometryProblems(model);
  yield* geometry;
  if (model.domain.utmZone === 0) {
    yield {
      field: ['domain', 'utmZone'],
      message: 'There is no zone 0.',
      remedy: 'Give 1 to 60, negative in the south.',
    };
  }
  const materials: PlacedMaterial[] = geometry.length === 0 ? placedMaterials(model) : materialsOf(model);
  for (const { material, field, extent } of materials) yield* materialProblems(model, material, field, extent);
  yield* attenuationProblems(model);
  yield* atMostOne(model.mesh ?? {}, ['pointsPerWavelength', 'elementSize'], ['mesh']);
  yield* regionProblems(model);
}
