import { cross, min } from 'd3-array';
import { interfaceHeights } from '../model/ground.ts';
import { groundMaterials } from '../model/ground-materials.ts';
import { slowestAt } from '../model/material.ts';
import type { Model } from '../model/schema.ts';
import { between, evenlySpaced } from '../model/surface.ts';
import { type Course, type Outline, SEA, spongeDepths } from './outline.ts';
import { type Edge, spongeWidths } from './sponge.ts';

/** The widths of the sponge's elements from the domain outwards. */
export interface Margins {
  /** Along x and along y; each as many as the coarsest elements can span. */
  readonly sides: readonly (readonly number[])[];
  readonly under: readonly number[];
  readonly over: readonly number[];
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
  const depths = spongeDepths(model, outline);
  const { x, y } = model.domain;
  const places = cross(evenlySpaced(x, SURVEY_LINES), evenlySpaced(y, SURVEY_LINES));
  const edge = places.filter((_, at) =>
    [at % SURVEY_LINES, Math.floor(at / SURVEY_LINES)].some((line) => line % (SURVEY_LINES - 1) === 0),
  );
  const speedIn = speedFinder(model);
  // A coarse element spans several of the surface's columns in the sponge too.
  const beside = Math.min(...courses.map((one) => speedIn(one, edge, [one.top, one.base]) / one.stride));
  const beyond = (course: Course, share: number): Edge => ({
    speed: [speedIn(course, places, [share]), beside].find(Number.isFinite) as number,
    width: course.height,
  });
  return {
    sides: [x, y].map(([low, high], axis) =>
      spongeWidths(model, { speed: beside, width: (high - low) / columns[axis] }, depths.sides),
    ),
    under: spongeWidths(model, beyond(courses[courses.length - 1], 1), depths.under),
    over: spongeWidths(model, beyond(courses[0], 0), depths.over),
  };
}
