import { boundariesOf } from '../model/boundaries.ts';
import type { Model } from '../model/schema.ts';
import { BRICK, BRICK_SHEETS } from './brick.ts';
import { spongeWidths } from './sponge.ts';

/** Stands for a layer's index in the water between the sea's level and the terrain. */
export const SEA = -1;

/** Sheets of elements of one size, one on another, within one layer. */
export interface Course {
  readonly layer: number;
  /** Shares of the layer's thickness, from 0 at its top to 1 at its base. */
  readonly top: number;
  readonly base: number;
  readonly count: number;
  /** The height of a sheet where the layer is thickest, m. */
  readonly height: number;
  /** How many of the surface's columns an element spans, each way. In a brick, at its underside. */
  readonly stride: number;
  /** Whether these are sheets of doubling bricks, which come in threes. */
  readonly brick: boolean;
}

/** How a layer's sheets follow its two interfaces. */
export interface LayerFit {
  /** Where the layer is thinner than this, its sheets reach into the next layer, m. */
  readonly least: number;
  /** Over a level base: the highest z of the layer's top, and the share of the way down at which sheets are level. */
  readonly fade?: { readonly highest: number; readonly share: number };
}

/** The shape of a mesh within the domain, in few numbers however large it is. */
export interface Outline {
  /** Elements along x and y, at the surface. */
  readonly columns: readonly number[];
  /** From the top down. A layer that is nowhere present has none. */
  readonly courses: readonly Course[];
  readonly fits: readonly LayerFit[];
  /** Columns with a corner in shallower sea than this have no water, m. */
  readonly leastWaterDepth: number;
}

export function coarsestStride({ courses }: Pick<Outline, 'courses'>): number {
  return courses[courses.length - 1].stride;
}

/** The widths of the sponge's elements from the domain outwards. */
export interface Margins {
  /** Along x and along y; each as many as the coarsest elements can span. */
  readonly sides: readonly (readonly number[])[];
  readonly under: readonly number[];
  readonly over: readonly number[];
}

export function marginsOf(model: Model, outline: Outline): Margins {
  const { sides, bottom, top } = boundariesOf(model);
  const { courses, columns } = outline;
  const widths = [model.domain.x, model.domain.y].map(([low, high], axis) => (high - low) / columns[axis]);
  const beside = (width: number): number[] => {
    const list = spongeWidths(width, model.accuracy);
    while (list.length % coarsestStride(outline) !== 0) list.push(list[list.length - 1]);
    return list;
  };
  // A thin sheet at the edge must not make a thin sponge.
  const beyond = ({ height, stride }: Course): number[] =>
    spongeWidths(Math.max(height, stride * Math.min(...widths)), model.accuracy);
  return {
    sides: widths.map((width) => (sides === 'sponge' ? beside(width) : [])),
    under: bottom === 'sponge' ? beyond(courses[courses.length - 1]) : [],
    over: top === 'sponge' ? beyond({ ...courses[0], stride: 1 }) : [],
  };
}

/** The elements of one layer's sheets, or of the sea's if no column is dry. */
export interface Tally {
  readonly layer: number;
  readonly elements: number;
  /** Those of them that lie outside the domain. */
  readonly sponge: number;
  /** The GLL points that they add; within bricks, an estimate. */
  readonly points: number;
}

/** One tally for each course, and for the sponges under and over the domain. */
export function tallyOutline(model: Model, outline: Outline, degree: number): Tally[] {
  const { sides, under, over } = marginsOf(model, outline);
  const { columns, courses } = outline;
  const [nx, ny] = columns.map((count, axis) => count + 2 * sides[axis].length);
  const inDomain = (columns[0] * columns[1]) / (nx * ny);
  const tally = ({ layer, count, stride, brick }: Course, inside: number, isFirst: boolean): Tally => {
    const deep = brick ? (count * BRICK.length) / BRICK_SHEETS : count;
    const elements = (deep * nx * ny) / stride ** 2;
    const perLevel = ((nx / stride) * degree + 1) * ((ny / stride) * degree + 1);
    return { layer, elements, sponge: elements * (1 - inside), points: perLevel * (deep * degree + Number(isFirst)) };
  };
  return [
    tally({ ...courses[0], count: over.length, stride: 1, brick: false }, 0, false),
    ...courses.map((course, index) => tally(course, inDomain, index === 0)),
    tally({ ...courses[courses.length - 1], count: under.length, brick: false }, 0, false),
  ];
}

/**
 * Evenly divided layers, with doublings as SPECFEM3D has them: number k takes the sheets k − 1 and k, counted from 1 at
 * the bottom. Of their four halves, the lowest is an ordinary sheet of wide elements.
 */
export function evenCourses(
  layerElements: readonly number[],
  thicknesses: readonly number[],
  doublings: readonly number[] = [],
): Course[] {
  const courses: Course[] = [];
  let row = layerElements.reduce((sum, count) => sum + count, 0);
  let stride = 1;
  layerElements.forEach((rows, layer) => {
    let done = 0;
    const add = (span: number, count: number, brick: boolean): void => {
      const height = (thicknesses[layer] * span) / rows / count;
      courses.push({ layer, top: done / rows, base: (done + span) / rows, count, height, stride, brick });
      done += span;
    };
    while (done < rows) {
      const plain = Math.min(rows - done, row - Math.max(0, ...doublings.filter((k) => k <= row + 1)));
      if (plain > 0) {
        add(plain, plain, false);
      } else if (doublings.includes(row)) {
        stride *= 2;
        add(1, 2, true);
      } else {
        add(0.5, 1, true);
        add(0.5, 1, false);
      }
      row -= Math.max(plain, 1);
    }
  });
  return courses;
}
