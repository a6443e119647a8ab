import { cross } from 'd3-array';
import { MeshLocator } from '../../mesh/locate.ts';
import { meshOf } from '../../mesh/model-mesh.ts';
import { groundMaterials } from '../../model/ground-materials.ts';
import { groundHeight, interfaceHeights, surfacesOf } from '../../model/ground.ts';
import { InputError } from '../../model/input-error.ts';
import { isFluid, type Material, type MaterialField } from '../../model/material.ts';
import type { Model } from '../../model/schema.ts';
import { evenlySpaced } from '../../model/surface.ts';
import { surveyColumns } from '../../model/survey.ts';
import type { Vec3 } from '../../model/vector.ts';
import { planRun } from '../../solver/plan.ts';
import { Strata, type Tops } from './strata.ts';

/** The solid part of a model, which beyond the domain repeats its edge without end. */
export interface SolidGround {
  readonly strata: Strata;
  readonly layers: readonly MaterialField[];
  /** Whether it is all level layers, each of one material. */
  readonly isPlain: boolean;
  topsAt(x: number, y: number): Tops;
  /** The z from which the model's depths count, and that of the water's surface or else the same. */
  levelsAt(x: number, y: number): readonly [datum: number, water: number];
}

/** A cavity, or a fluid within the ground, is taken as a solid with this share of the usual stiffness. */
const EMPTY = 1e-4;
const SURVEY_LINES = 33;

function within({ domain }: Model, x: number, y: number): [number, number] {
  return [Math.min(Math.max(x, domain.x[0]), domain.x[1]), Math.min(Math.max(y, domain.y[0]), domain.y[1])];
}

function allWater(): InputError {
  const message = 'The model has no solid ground, and a fluid keeps no displacement.';
  return new InputError({ field: ['layers'], message, remedy: 'Add a solid layer.' });
}

function layeredGround(model: Model): SolidGround {
  const first = model.layers.findIndex((layer) => !isFluid(layer));
  if (first < 0) throw allWater();
  const buried = model.layers.findIndex((layer, index) => index > first && isFluid(layer));
  if (buried >= 0) {
    const message = 'What floats on a fluid layer is held in place by gravity, which the static solution leaves out.';
    throw new InputError({
      field: ['layers', buried],
      message,
      remedy: 'Give this layer a small vs, or remove those above it.',
    });
  }
  const layers = groundMaterials(model).layers.slice(first);
  return {
    strata: new Strata(surveyColumns(model).map(({ heights }) => heights.slice(first, -1))),
    layers,
    isPlain: layers.every(({ at }) => !at) && surfacesOf(model).every(({ surface }) => typeof surface === 'number'),
    topsAt: (x, y) => interfaceHeights(model, ...within(model, x, y)).slice(first, -1),
    levelsAt(x, y) {
      const datum = groundHeight(model, x, y);
      return [datum, Math.max(datum, model.sea?.level ?? -Infinity)];
    },
  };
}

/** For a model whose ground is told by its mesh: one layer, whose top and materials are looked up in that mesh. */
function meshedGround(model: Model): SolidGround {
  const bare: Model = { ...model, boundaries: { sides: 'stacey', bottom: 'stacey' } };
  const mesh = meshOf(bare, planRun(bare).grid);
  const locator = new MeshLocator(mesh);
  const places = cross(evenlySpaced(model.domain.x, SURVEY_LINES), evenlySpaced(model.domain.y, SURVEY_LINES));
  const heights = places.flatMap(([x, y]) => locator.solidHeight(x, y) ?? []);
  if (heights.length === 0) throw allWater();
  const topAt = (x: number, y: number): number => locator.solidHeight(...within(model, x, y)) ?? heights[0];
  const solidAt = (point: Vec3): MaterialField | undefined =>
    locator
      .find(point)
      .map(({ element }) => mesh.materials[mesh.materialOf[element]])
      .find((material) => !isFluid(material));
  const { vp, vs, rho } = mesh.materials[mesh.materialOf.find((index) => !isFluid(mesh.materials[index])) ?? 0];
  const at = (x: number, y: number, z: number): Material => {
    const [east, north] = within(model, x, y);
    const height = Math.max(z, -model.domain.depth);
    const material = solidAt([east, north, height]) ?? solidAt([east, north, Math.min(height, topAt(x, y))]);
    return material?.at?.(east, north, height) ?? material ?? { vp, vs, rho: EMPTY * rho };
  };
  return {
    strata: new Strata(heights.map((z) => [z])),
    layers: [{ vp, vs, rho, at }],
    isPlain: false,
    topsAt: (x, y) => [topAt(x, y)],
    levelsAt: (x, y) => [locator.groundHeight(x, y) ?? topAt(x, y), locator.surfaceHeight(x, y) ?? topAt(x, y)],
  };
}

export function solidGround(model: Model): SolidGround {
  const { data, regions, voids } = model.mesh ?? {};
  return data || regions?.length || voids?.length ? meshedGround(model) : layeredGround(model);
}
