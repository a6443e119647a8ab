import { cross, min } from 'd3-array';
import { boundariesOf } from '../model/boundaries.ts';
import { interfaceHeights } from '../model/ground.ts';
import { groundMaterials } from '../model/ground-materials.ts';
import { slowestAt } from '../model/material.ts';
import type { Model } from '../model/schema.ts';
import { between, evenlySpaced } from '../model/surface.ts';
import { coarsestStride, type Course, type Outline, SEA } from './outline.ts';
import { type Shell, spongeShells } from './sponge.ts';

/** The sponge's shells from the domain outwards. Those at the sides are as wide as the coarsest elements. */
export interface Margins {
  readonly sides: readonly (readonly Shell[])[];
  /** The surface's columns in each of those. */
  readonly stride: number;
  readonly under: readonly Shell[];
  readonly over: readonly Shell[];
}

/** The surface's columns beyond each side of the domain. */
export function sideColumns({ sides, stride }: Margins): number {
  return stride * sides[0].length;
}

const SURVEY_LINES = 17;

type Place = readonly [number, number];

/** The slowest wave's speed in a course, over some places on the map and at some shares of its layer's thickness. */
function speedFinder(model: Model): (course: Course, places: readonly Place[], shares: readonly number[]) => number {
  const { layers } = groundMaterials(model);
  const inRegions = min(model.mesh?.regions ?? [], ({ vp, vs }) => vs || vp) ?? Infinity;
  return ({ layer }, places, shares) => {
    const speeds = places.flatMap(([x, y]) => {
      const heights = interfaceHeights(model, x, y);
      if (layer === SEA) return model.sea && model.sea.level > heights[0] ? [model.sea.vp] : [];
      const [top, base] = heights.slice(layer);
      return top > base ? shares.map((share) => slowestAt(layers[layer], [x, y, between(top, base, share)])) : [];
    });
    return Math.min(min(speeds) ?? Infinity, inRegions);
  };
}

export function marginsOf(model: Model, outline: Pick<Outline, 'columns' | 'courses'>): Margins {
  const { columns, courses } = outline;
  const { sides, bottom, top } = boundariesOf(model);
  const { x, y } = model.domain;
  const places = cross(evenlySpaced(x, SURVEY_LINES), evenlySpaced(y, SURVEY_LINES));
  const edge = places.filter((_, at) =>
    [at % SURVEY_LINES, Math.floor(at / SURVEY_LINES)].some((line) => line % (SURVEY_LINES - 1) === 0),
  );
  const speedIn = speedFinder(model);
  const stride = coarsestStride(outline);
  // Where elements are finer, several share a shell, and so carry slower waves through it.
  const speed = Math.min(...courses.map((one) => (speedIn(one, edge, [one.top, one.base]) * stride) / one.stride));
  const beyond = (course: Course, share: number): Shell[] =>
    spongeShells(model, {
      speed: [speedIn(course, places, [share]), speed].find(Number.isFinite) as number,
      width: course.height,
    });
  return {
    sides: [x, y].map(([low, high], axis) =>
      sides === 'sponge' ? spongeShells(model, { speed, width: (stride * (high - low)) / columns[axis] }) : [],
    ),
    stride,
    under: bottom === 'sponge' ? beyond(courses[courses.length - 1], 1) : [],
    over: top === 'sponge' ? beyond(courses[0], 0) : [],
  };
}
