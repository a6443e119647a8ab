import { max } from 'd3-array';
import { positionOf } from '../model/ground.ts';
import { expandReceivers } from '../model/receivers.ts';
import type { Model } from '../model/schema.ts';
import { describeWaves, longestPath } from '../solver/plan/waves.ts';

export type Demands = NonNullable<NonNullable<Model['mesh']>['serves']>;

/** What a model's sources and stations ask of its mesh and its step. */
export function demandsOf(model: Model): Demands {
  const stations = expandReceivers(model).map(({ at }) => positionOf(model, at));
  const path = Math.ceil(longestPath(model, stations));
  const moments = model.mesh?.data ? [] : describeWaves(model, stations).moments;
  return {
    ...(path > 0 && path < Infinity && { path }),
    ...(moments.length > 0 && { moments: moments.map(({ position: [x, y, z] }) => ({ x, y, z })) }),
    ...(moments.some(({ forMany }) => forMany) && { anywhere: true }),
  };
}

export function serving(model: Model, serves: Demands): Model {
  return { ...model, mesh: { ...model.mesh, serves } };
}

/** What meets them all, in the ground of `model`. A model that serves this gets the same mesh as any other of them. */
export function mergeDemands(model: Model, all: readonly Demands[]): Demands {
  const places = all.flatMap(({ moments = [] }) => moments);
  return demandsOf(
    serving(model, {
      path: max(all, ({ path }) => path),
      moments: [...new Map(places.map((place) => [JSON.stringify(place), place])).values()],
      anywhere: all.some(({ anywhere }) => anywhere),
    }),
  );
}
