import { boundariesOf } from '../model/boundaries.ts';
import type { Model } from '../model/schema.ts';
import { BRICK_SHEETS, brickOf } from './brick.ts';
import { spongeDepth } from './sponge.ts';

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
  /** Whether these are sheets of doubling bricks, which come in fours. */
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

type Shape = Pick<Outline, 'columns' | 'courses'>;

/** How many elements deep the sponge is. At the sides, in the surface's columns. */
function spongeDepths(model: Model, outline: Pick<Outline, 'courses'>): Record<'sides' | 'under' | 'over', number> {
  const { sides, bottom, top } = boundariesOf(model);
  const [depth, stride] = [spongeDepth(model), coarsestStride(outline)];
  return {
    sides: sides === 'sponge' ? stride * depth : 0,
    under: bottom === 'sponge' ? depth : 0,
    over: top === 'sponge' ? depth : 0,
  };
}

/** The elements of one layer's sheets, or of the sea's if no column is dry. */
export interface Tally {
  readonly course: Course;
  readonly elements: number;
  /** Those of them that lie outside the domain. */
  readonly sponge: number;
  /** The GLL points that they add; within bricks, an estimate. */
  readonly points: number;
}

/** One tally for each course, and for the sponges under and over the domain. */
export function tallyOutline(model: Model, outline: Shape, degree: number): Tally[] {
  const { sides, under, over } = spongeDepths(model, outline);
  const { columns, courses } = outline;
  const [nx, ny] = columns.map((count) => count + 2 * sides);
  const inDomain = (columns[0] * columns[1]) / (nx * ny);
  const tally = (course: Course, inside: number, isFirst: boolean): Tally => {
    const { count, stride, brick } = course;
    const deep = brick ? (count * brickOf(model).length) / BRICK_SHEETS : count;
    const elements = (deep * nx * ny) / stride ** 2;
    const perLevel = ((nx / stride) * degree + 1) * ((ny / stride) * degree + 1);
    return {
      course,
      elements,
      sponge: elements * (1 - inside),
      points: perLevel * (deep * degree + Number(isFirst)),
    };
  };
  return [
    tally({ ...courses[0], base: 0, count: over, stride: 1, brick: false }, 0, false),
    ...courses.map((course, index) => tally(course, inDomain, index === 0)),
    tally({ ...courses[courses.length - 1], top: 1, count: under, brick: false }, 0, false),
  ];
}

/** Evenly divided layers. Doubling k takes the sheets k − 1 and k, counted from 1 at the bottom, and halves each. */
export function evenCourses(
  layerElements: readonly number[],
  thicknesses: readonly number[],
  doublings: readonly number[] = [],
): Course[] {
  const courses: Course[] = [];
  let row = layerElements.reduce((sum, count) => sum + count, 0);
  let stride = 1;
  layerElements.forEach((rows, layer) => {
    for (let done = 0; done < rows;) {
      const plain = Math.min(rows - done, row - Math.max(0, ...doublings.filter((k) => k <= row + 1)));
      const brick = plain <= 0;
      const [span, count] = brick ? [1, BRICK_SHEETS / 2] : [plain, plain];
      if (doublings.includes(row)) stride *= 2;
      const height = (thicknesses[layer] * span) / rows / count;
      courses.push({ layer, top: done / rows, base: (done + span) / rows, count, height, stride, brick });
      done += span;
      row -= span;
    }
  });
  return courses;
}
