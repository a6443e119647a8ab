import { atMostOne, exactlyOne, tooMany, unreadFile } from './common-rules.ts';
import { surfacesOf } from './ground.ts';
import type { FieldPath, Problem } from './input-error.ts';
import { LIMITS } from './limits.ts';
import type { Material } from './material.ts';
import type { Model, Surface } from './schema.ts';
import { surveyLayers } from './survey.ts';
import { figure } from './wording.ts';

function* rangeProblems(ranges: Record<'x' | 'y', readonly number[]>, field: FieldPath): Generator<Problem> {
  for (const axis of ['x', 'y'] as const) {
    const [low, high] = ranges[axis];
    if (low < high) continue;
    yield {
      field: [...field, axis],
      message: `The range from ${figure(low)} to ${figure(high)} does not rise.`,
      remedy: `Give the ${axis === 'x' ? 'west' : 'south'} edge first, and then a larger value.`,
    };
  }
}

function* surfaceProblems(surface: Surface, field: FieldPath): Generator<Problem> {
  if (typeof surface === 'number') return;
  if ('file' in surface) yield unreadFile(field, surface.file);
  else if ('hills' in surface) {
    yield* tooMany([...field, 'hills'], surface.hills.length, LIMITS.hills, 'hills', 'Give a grid of heights.');
  } else {
    const { heights } = surface;
    yield* rangeProblems(surface, field);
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

/** At vs = vp·√3/2 the bulk modulus falls to zero. */
function* materialProblems({ vp, vs }: Material, field: FieldPath): Generator<Problem> {
  const highest = (vp * Math.sqrt(3)) / 2;
  if (vs < highest) return;
  yield {
    field: [...field, 'vs'],
    message: `vs of ${figure(vs)} m/s is too high for vp of ${figure(vp)} m/s: no solid has such speeds.`,
    remedy: `Keep vs under ${figure(highest)} m/s (rock has about ${figure(vp / Math.sqrt(3))}), or see whether the two are swapped.`,
  };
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
    message: `The base of this layer meets or crosses its top${where}.`,
    remedy: 'Keep it below the top everywhere. It is a height, so it is negative below z = 0.',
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
    yield* materialProblems(region, ['mesh', 'regions', index]);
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

/** Faults in the domain, the layers and the mesh overrides. */
export function* groundProblems(model: Model): Generator<Problem> {
  const geometry = [
    ...rangeProblems(model.domain, ['domain']),
    ...layerProblems(model),
    ...surfacesOf(model).flatMap(({ surface, field }) => [...surfaceProblems(surface, field)]),
  ];
  yield* geometry;
  if (geometry.length === 0) {
    for (const [layer, { thinnest, thinnestAt }] of surveyLayers(model).entries()) {
      if (!(thinnest > 0)) yield crossingProblem(model, layer, thinnestAt);
    }
  }
  if (model.domain.utmZone === 0) {
    yield {
      field: ['domain', 'utmZone'],
      message: 'There is no zone 0.',
      remedy: 'Give 1 to 60, negative in the south.',
    };
  }
  for (const [index, layer] of model.layers.entries()) yield* materialProblems(layer, ['layers', index]);
  yield* atMostOne(model.mesh ?? {}, ['pointsPerWavelength', 'elementSize'], ['mesh']);
  yield* regionProblems(model);
}
