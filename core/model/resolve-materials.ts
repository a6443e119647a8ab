import { isPositiveDefinite, meanSpeeds, type Stiffness } from './anisotropy.ts';
import { missingValue, unplacedDegrees, unreadFile } from './rules/common.ts';
import { projectionOf } from './geography.ts';
import { materialsOf } from './ground.ts';
import type { FieldPath, Problem } from './input-error.ts';
import type { Model } from './schema.ts';
import type { MaterialSpec } from './schema/material.ts';
import { listOf, quote } from './wording.ts';

const means = new WeakMap<Float32Array, number>();

function meanOf(values: Float32Array): number {
  const mean =
    means.get(values) ?? Number((values.reduce((sum, value) => sum + value, 0) / values.length).toPrecision(6));
  means.set(values, mean);
  return mean;
}

function* takeVolume({ volumes = [] }: Model, material: MaterialSpec, field: FieldPath): Generator<Problem> {
  const volume = volumes.find(({ name }) => name === material.volume);
  if (volume?.data) {
    const { vp, vs, rho } = volume.data;
    Object.assign(material, { vp: meanOf(vp), vs: meanOf(vs), rho: meanOf(rho) });
  } else if (!volume) {
    const names = volumes.map(({ name }) => quote(name));
    yield {
      field: [...field, 'volume'],
      message: `There is no volume named ${quote(material.volume ?? '')}.`,
      remedy: names.length > 0 ? `Write ${listOf(names, 'or')}.` : 'List it under volumes, with its name and file.',
    };
  }
}

function* takeStiffness(material: MaterialSpec, stiffness: Stiffness, field: FieldPath): Generator<Problem> {
  if (Number.isNaN(material.rho)) yield missingValue([...field, 'rho']);
  else if (isPositiveDefinite(stiffness)) {
    const { vp, vs } = meanSpeeds(stiffness, material.rho);
    if (Number.isNaN(material.vp)) material.vp = vp;
    if (Number.isNaN(material.vs)) material.vs = vs;
  } else {
    yield {
      field: [...field, 'stiffness'],
      message: 'The stiffness is not positive definite: some strain would release energy, and the run would blow up.',
      remedy: 'Check the constants, and that 1 to 6 stand for xx, yy, zz, yz, xz and xy.',
    };
  }
}

/** Gives every material a vp, vs and rho: typical ones, where a gridded model or a stiffness holds the real ones. */
export function* resolveMaterials(model: Model): Generator<Problem> {
  for (const [index, { file, data, coordinates }] of (model.volumes ?? []).entries()) {
    if (!data) yield unreadFile(['volumes', index], file);
    if (coordinates === 'degrees' && !projectionOf(model)) yield unplacedDegrees(['volumes', index]);
  }
  for (const { material, field } of materialsOf(model)) {
    if (material.volume !== undefined) yield* takeVolume(model, material, field);
    else if (material.stiffness) yield* takeStiffness(material, material.stiffness, field);
    else {
      const missing = (['vp', 'vs', 'rho'] as const).filter((key) => Number.isNaN(material[key]));
      yield* missing.map((key) => missingValue([...field, key]));
    }
  }
}
