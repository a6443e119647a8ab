import { least, range } from 'd3-array';
import { isFluid, type Material } from '../../model/material.ts';
import { attenuationSettings, isLossy } from '../../model/attenuation.ts';
import { boundariesOf } from '../../model/boundaries.ts';
import type { Model, Position, Source } from '../../model/schema.ts';
import { sourceOrigin } from '../../model/source-places.ts';
import { hasPlaneWave, listedSubfaults } from '../../model/sources.ts';
import { between } from '../../model/surface.ts';
import type { Vec3 } from '../../model/vector.ts';
import type { Places, Spot } from '../../solver/places.ts';

/** Ground that is slower than this share of the floor's S speed is not bedrock. */
const SOFTEST = 0.5;
const SOUNDINGS = 32;

function solidAt({ mesh, locator }: Places, point: Vec3): Material | undefined {
  const found = locator.find(point).map(({ element }) => mesh.materials[mesh.materialOf[element]]);
  const solid = found.find((material) => !isFluid(material));
  return solid?.at?.(...point) ?? solid;
}

/** The rock at a point, or the first under it that is not soft. */
function rockUnder(places: Places, [x, y, z]: Vec3): Material {
  const floor = -places.model.domain.depth;
  const column = range(SOUNDINGS + 1).flatMap((at) => solidAt(places, [x, y, between(z, floor, at / SOUNDINGS)]) ?? []);
  const deepest = column.at(-1) ?? (places.mesh.materials.find((material) => !isFluid(material)) as Material);
  return column.find(({ vs }) => vs >= SOFTEST * deepest.vs) ?? deepest;
}

/**
 * The model that amplification is measured against: the same sources, each as deep, in a level half-space of the rock at
 * the deepest one. Sources in water keep a sea over it. Under a plane wave it loses nothing, and so moves as an outcrop.
 */
export function levelBedrock(places: Places): Model {
  const { model, locator } = places;
  const spotOf = (at: Position, { pressure }: Source): Spot =>
    places.find(at, ['sources'], pressure === undefined ? 'solid' : 'fluid');
  const origins = model.sources.map((source) => spotOf(sourceOrigin(model, source), source));
  const { vp, vs, rho, qMu, qKappa } = rockUnder(
    places,
    (least(origins, ({ position }) => position[2]) as Spot).position,
  );

  const solidTop = ([x, y]: Vec3): number => locator.solidHeight(x, y) ?? -model.domain.depth;
  const waterTop = ([x, y]: Vec3): number => locator.surfaceHeight(x, y) ?? 0;
  const afloat = origins.filter(({ material }) => isFluid(material));
  const seaLevel = Math.max(0, ...afloat.map(({ position }) => waterTop(position) - solidTop(position)));
  let deepest = model.domain.depth + solidTop(origins[0].position);
  const moved = (at: Position, source: Source): Position => {
    const { position, material } = spotOf(at, source);
    const z = position[2] + (isFluid(material) ? seaLevel - waterTop(position) : -solidTop(position));
    deepest = Math.max(deepest, model.domain.depth + solidTop(position));
    return { x: at.x, y: at.y, z: isFluid(material) ? z : Math.min(z, 0) };
  };
  const sources = model.sources.map((source) => ({
    ...source,
    ...(source.at && { at: moved(source.at, source) }),
    ...(source.subfaults && {
      subfaults: { list: listedSubfaults(source).map((one) => ({ ...one, at: moved(one.at, source) })) },
    }),
  }));

  const isElastic = hasPlaneWave(model) || !isLossy(model) || (qMu ?? qKappa) === undefined;
  // A side that echoes is part of what is measured, and would never let the bedrock settle.
  const kept = Object.entries(boundariesOf(model)).filter(([, kind]) => kind !== 'free');
  const { lobatto, name, domain, frequency, duration, accuracy } = model;
  return {
    ...{ lobatto, name, frequency, duration, accuracy, sources, receivers: [], record: ['velocity'] },
    domain: { ...domain, depth: Math.max(deepest, vs / frequency) },
    layers: [{ vp, vs, rho, ...(!isElastic && { qMu, qKappa }) }],
    ...(!isElastic && { attenuation: attenuationSettings(model) }),
    ...(seaLevel > 0 && { sea: { level: seaLevel, vp: afloat[0].material.vp, rho: afloat[0].material.rho } }),
    boundaries: Object.fromEntries(kept),
  };
}
