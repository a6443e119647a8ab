import { range, sum } from 'd3-array';
import { importedSpongeCount } from '../../mesh/imported-build.ts';
import { SEA, type Tally, tallyOutline } from '../../mesh/outline.ts';
import { type Shape, shapeOf } from '../../model/bodies.ts';
import { interfaceHeights, materialsOf } from '../../model/ground.ts';
import { isFluid } from '../../model/material.ts';
import type { Body, Model } from '../../model/schema.ts';
import type { MaterialSpec } from '../../model/schema/material.ts';
import { between } from '../../model/surface.ts';
import type { Resolution } from './resolution.ts';

/** Elements that cost alike. */
export interface Lot {
  readonly elements: number;
  readonly sponge: number;
  /** None in the sea. */
  readonly specs: readonly MaterialSpec[];
  /** Whether they have a shape other than a box. */
  readonly uneven: boolean;
  /** Whether the material differs from node to node, in a way that no other element repeats. */
  readonly varies: boolean;
  /** Whether it is looked up at each node all the same. */
  readonly sampled: boolean;
}

interface PlacedBody {
  readonly body: Body;
  readonly shape: Shape;
}

const SAMPLED_ELEMENTS = 256;
/** Multiples of these, less their whole parts, fill a cube evenly: they are 1/g, 1/g² and 1/g³, where g⁴ = g + 1. */
const SPREAD = [0.8191725134, 0.6710436067, 0.5497004779];

/** The share of a course's elements that bodies reach into, by a sample of them, and the bodies that do. */
function filledPart(
  model: Model,
  { course: { layer, top, base, count }, elements, sponge }: Tally,
  bodies: readonly PlacedBody[],
): { share: number; found: Body[] } {
  // The sponge repeats the edge of the domain.
  const widening = elements > sponge ? Math.sqrt(elements / (elements - sponge)) : 1;
  const along = ([low, high]: readonly number[], share: number): number =>
    between(low, high, Math.min(Math.max(0.5 + widening * (share - 0.5), 0), 1));
  const reaching = range(bodies.length > 0 ? SAMPLED_ELEMENTS : 0).flatMap((sample) => {
    const [east, north, down] = SPREAD.map((step) => (0.5 + sample * step) % 1);
    const [x, y] = [along(model.domain.x, east), along(model.domain.y, north)];
    const heights = interfaceHeights(model, x, y);
    const levels = [0, 0.5, 1].map((within) =>
      between(heights[layer], heights[layer + 1], between(top, base, (Math.floor(down * count) + within) / count)),
    );
    return bodies.findLast(({ shape }) => levels.some((z) => shape.depthWithin(x, y, z, heights[0]) >= 0))?.body ?? [];
  });
  return { share: reaching.length / SAMPLED_ELEMENTS, found: [...new Set(reaching)] };
}

function variesIn(specs: readonly MaterialSpec[], isDraped: boolean): boolean {
  return specs.some(({ volume, heterogeneity, gradient }) => volume ?? heterogeneity ?? (isDraped && gradient));
}

function lotsOfTally(model: Model, tally: Tally, bodies: readonly PlacedBody[]): Lot[] {
  const { layer, brick } = tally.course;
  const isUneven = (surface: unknown): boolean => typeof surface === 'object';
  const lastUneven = model.layers.findLastIndex(({ bottom }) => isUneven(bottom));
  const isDraped = isUneven(model.terrain) || (lastUneven >= 0 && layer <= lastUneven + 1);
  const own = layer === SEA ? [] : [model.layers[layer]];
  const within = own.every(isFluid) || tally.elements === 0 ? [] : bodies;
  const { share, found } = filledPart(model, tally, within);
  const lot = (part: number, specs: readonly MaterialSpec[], varies: boolean): Lot => ({
    elements: part * tally.elements,
    sponge: part * tally.sponge,
    specs,
    uneven: brick || isDraped,
    varies,
    sampled: varies || within.length > 0 || own.some(({ gradient }) => gradient),
  });
  const lots = [lot(1 - share, own, variesIn(own, isDraped)), lot(share, [...own, ...found], true)];
  return lots.filter(({ elements }) => elements > 0);
}

/** A mesh that is yet to be built, as its lots and its counts. */
export function lotsOf(
  model: Model,
  { outline, degree }: Resolution,
): { lots: Lot[]; elements: number; points: number } {
  if (!outline) {
    const sponge = importedSpongeCount(model);
    const elements = (model.mesh?.data?.numbers.length ?? 0) + sponge;
    const specs = materialsOf(model).map(({ material }) => material);
    const points = Math.round((degree * Math.cbrt(elements) + 1) ** 3);
    const varies = variesIn(specs, true);
    const lot = { elements, sponge, specs, uneven: true, varies, sampled: varies || !!model.bodies?.length };
    return { lots: [lot], elements, points };
  }
  const tallies = tallyOutline(model, outline, degree);
  const bodies = (model.bodies ?? []).map((body) => ({ body, shape: shapeOf(model, body) }));
  return {
    lots: tallies.flatMap((tally) => lotsOfTally(model, tally, bodies)),
    elements: sum(tallies, ({ elements }) => elements),
    points: Math.round(sum(tallies, ({ points }) => points)),
  };
}
