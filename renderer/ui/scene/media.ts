import { cross } from 'd3-array';
import { extremeSpeeds } from '../../../core/model/anisotropy.ts';
import { shapeOf } from '../../../core/model/bodies.ts';
import { groundHeight, layerAt } from '../../../core/model/ground.ts';
import { isFluid, type Material, type MaterialField } from '../../../core/model/material.ts';
import type { Model } from '../../../core/model/schema.ts';
import { evenlySpaced } from '../../../core/model/surface.ts';
import { alongAxes, toMetres, type Box } from './box.ts';
import type { Filling, Ground, Medium } from './ground.ts';
import { cutGround } from './section.ts';

/** The parts of a model's ground: first those of the mesh's materials, which are layers and then regions or groups. */
export function partNames({ layers, mesh, bodies = [], sea }: Model): string[] {
  return [
    ...layers.map(({ name }, index) => name ?? `Layer ${index + 1}`),
    ...(mesh?.regions ?? []).map((_, index) => `Region ${index + 1}`),
    ...(mesh?.groups ?? []).map(({ group }) => `Group ${group}`),
    ...bodies.map(({ name }, index) => name ?? `Body ${index + 1}`),
    ...(sea ? ['Sea'] : []),
  ];
}

const anisotropies = new Map<string, number>();

/** The most by which a wave in any direction is faster than vp or slower than vs, in per cent. */
function anisotropyOf(material: Material): number {
  const { stiffness, vp, vs } = material;
  if (!stiffness) return 0;
  // It goes by the constants' ratios alone, and hardly changes along a gradient.
  const key = stiffness.map((entry) => (entry / stiffness[0]).toFixed(2)).join();
  if (!anisotropies.has(key)) {
    const { slowest, fastest } = extremeSpeeds(material);
    anisotropies.set(key, 100 * Math.max(fastest / vp - 1, 1 - slowest / vs));
  }
  return anisotropies.get(key) ?? 0;
}

function mediumOf(material: Material, part: number): Medium {
  const { vp, vs, rho, qMu = Infinity } = material;
  return { part, vp, vs, rho, loss: 100 / qMu, anisotropy: anisotropyOf(material) };
}

/** What fills the elements of each of a mesh's materials. `sea` is the index of the sea's. */
export function fillingsOf(model: Model, box: Box, materials: readonly MaterialField[], sea?: number): Filling[] {
  const { layers, mesh, bodies = [] } = model;
  const own = layers.length + (mesh?.regions?.length ?? 0) + (mesh?.groups?.length ?? 0);
  const shapes = bodies.map((body) => shapeOf(model, body));
  return materials.map((material, index): Filling => {
    const { at } = material;
    if (!at) return mediumOf(material, index === sea ? own + bodies.length : index < own ? index : 0);
    return (fractions) => {
      const [x, y, z] = alongAxes((axis) => toMetres(box, axis, fractions[axis]));
      const ground = shapes.length > 0 ? groundHeight(model, x, y) : 0;
      const body = isFluid(material) ? -1 : shapes.findLastIndex((shape) => shape.depthWithin(x, y, z, ground) >= 0);
      return mediumOf(at(x, y, z), body >= 0 ? own + body : index < own ? index : layerAt(model, [x, y, z]).layer);
    };
  });
}

const SURVEY_LINES = 24;

/** Media that span the ground's values: those on its surface, and on three upright planes through a point. */
export function surveyMedia(ground: Ground, [x, y]: readonly number[]): Medium[] {
  const lines = evenlySpaced([0.01, 0.99], SURVEY_LINES);
  const planes = [cutGround(ground, 0, x, 1), cutGround(ground, 1, y, 1), cutGround(ground, 1, 0.5, 1)];
  return [
    ...new Set([
      ...cross(lines, lines, (east, north) => ground.mediumAtSurface(east, north)),
      ...planes.flatMap(({ media }) => media),
    ]),
  ];
}
