import { shapeOf, type Shape } from '../../../core/model/bodies.ts';
import { groundHeight, interfaceHeights, positionOf } from '../../../core/model/ground.ts';
import { expandReceivers } from '../../../core/model/receivers.ts';
import type { Model } from '../../../core/model/schema.ts';
import { sourceOrigin } from '../../../core/model/source-places.ts';
import { evenlySpaced } from '../../../core/model/surface.ts';
import type { Vec3 } from '../../../core/model/vector.ts';

export const DIAGRAM_SIZE = [300, 160] as const;

const MARGIN = 12;
/** How far right and up the picture goes for each metre north. */
const RECESSION = [0.55, 0.42] as const;
const CELLS = [44, 22] as const;
const MOST_STATIONS = 120;
const SLOW_TO_FAST = ['#ecd9ae', '#d3b184', '#a98f7b', '#7d8596', '#5d6b85'];
const BODY = '#e3b765';
const WATER = '#4d9bd666';
const BODY_SAMPLES = 120;

type Point = readonly [number, number];

export interface Facet {
  /** As an SVG polygon's `points`. */
  readonly points: string;
  readonly colour: string;
}

/** The northern part of a model, cut open through its first source, in the order in which it is painted. */
export interface BlockDiagram {
  readonly facets: readonly Facet[];
  /** The outline of the cut. */
  readonly face: string;
  readonly source: Point;
  readonly stations: readonly Point[];
}

export function blockDiagram(model: Model): BlockDiagram {
  const { x, y } = model.domain;
  const source = positionOf(model, sourceOrigin(model, model.sources[0]));
  const cut = Math.min(source[1], (y[0] + y[1]) / 2);
  const xs = evenlySpaced(x, CELLS[0] + 1);
  const ys = evenlySpaced([cut, y[1]], CELLS[1] + 1);
  const ground = ys.map((north) => xs.map((east): Vec3 => [east, north, groundHeight(model, east, north)]));
  const floor = -model.domain.depth;
  const level = model.sea?.level ?? -Infinity;
  const afloat = (edge: readonly Vec3[]): Vec3[] => edge.map(([east, north, z]) => [east, north, Math.max(z, level)]);
  const project = projection(cut, [...afloat(ground.flat()), [x[0], cut, floor]]);
  const polygon = (corners: readonly Vec3[]): string =>
    corners.map((corner) => project(corner).map((value) => value.toFixed(1))).join(' ');

  /** The band between two interfaces along an edge of the block. */
  const band = (edge: readonly Vec3[], upper: number, lower: number): string => {
    const along = (index: number): Vec3[] =>
      edge.map(([east, north]) => [east, north, interfaceHeights(model, east, north)[index]]);
    return polygon([...along(upper), ...along(lower).reverse()]);
  };
  const wall = (edge: readonly Vec3[], light: number): Facet[] =>
    model.layers.map((_, layer) => ({
      points: band(edge, layer, layer + 1),
      colour: lit(layerColour(model, layer), light),
    }));

  const east = ground.map((row) => row[CELLS[0]]);
  const rim = [...ground[0], ...east, ...ground[CELLS[1]].toReversed(), ...ground.map(([west]) => west).reverse()];
  const water = [afloat(rim), ...[ground[0], east].map((edge) => [...afloat(edge), ...edge.toReversed()])];
  const shapes = (model.bodies ?? []).map((body) => shapeOf(model, body));
  const outlines = shapes.flatMap((shape) => [outcrop(shape, ground), section(shape, ground[0], floor)]);

  const stations = expandReceivers(model)
    .map(({ at }) => positionOf(model, at))
    .filter(([, north]) => north >= cut);
  const stride = Math.ceil(stations.length / MOST_STATIONS);
  return {
    facets: [
      ...terrain(ground, polygon),
      ...wall(east, 0.78),
      ...wall(ground[0], 1),
      ...outlines.map((corners) => ({ points: polygon(corners), colour: BODY })),
      ...(model.sea ? water.map((side) => ({ points: polygon(side), colour: WATER })) : []),
    ],
    face: band(ground[0], 0, model.layers.length),
    source: project(source),
    stations: stations.filter((_, index) => index % stride === 0).map(project),
  };
}

/** The outline around the first and last points that are in a body, on each of some parallel lines. */
function outline(lines: readonly Vec3[][]): Vec3[] {
  const crossing = lines.filter((line) => line.length > 0);
  return [...crossing.map((line) => line[0]), ...crossing.map((line) => line[line.length - 1]).reverse()];
}

function outcrop({ depthWithin }: Shape, ground: readonly Vec3[][]): Vec3[] {
  return outline(ground.map((row) => row.filter(([x, y, z]) => depthWithin(x, y, z, z) >= 0)));
}

function section({ depthWithin }: Shape, edge: readonly Vec3[], floor: number): Vec3[] {
  return outline(
    edge.map(([x, y, top]) =>
      evenlySpaced([top, floor], BODY_SAMPLES)
        .filter((z) => depthWithin(x, y, z, top) >= 0)
        .map((z): Vec3 => [x, y, z]),
    ),
  );
}

/** An oblique view from the south, scaled so that `extremes` fill the picture. */
function projection(cut: number, extremes: readonly Vec3[]): (point: Vec3) => Point {
  const oblique = ([x, y, z]: Vec3): Point => [x + RECESSION[0] * (y - cut), -z - RECESSION[1] * (y - cut)];
  const [across, down] = [0, 1].map((axis) => {
    const values = extremes.map((point) => oblique(point)[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return { middle: (least + most) / 2, scale: (DIAGRAM_SIZE[axis] - 2 * MARGIN) / (most - least) };
  });
  const scale = Math.min(across.scale, down.scale);
  return (point) => {
    const [u, v] = oblique(point);
    return [DIAGRAM_SIZE[0] / 2 + (u - across.middle) * scale, DIAGRAM_SIZE[1] / 2 + (v - down.middle) * scale];
  };
}

/** Cells from the back to the front, lit from the south-west. Level ground needs only one. */
function terrain(ground: readonly Vec3[][], polygon: (corners: readonly Vec3[]) => string): Facet[] {
  const heights = ground.flat().map(([, , z]) => z);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const [columns, rows] = high > low ? [1, 1] : CELLS;
  const facets: Facet[] = [];
  for (let row = CELLS[1] - rows; row >= 0; row -= rows) {
    for (let column = 0; column < CELLS[0]; column += columns) {
      const [near, far] = [ground[row], ground[row + rows]];
      const [a, b, c, d] = [near[column], near[column + columns], far[column + columns], far[column]];
      const slope = (b[2] - a[2]) / (b[0] - a[0]) + (0.4 * (d[2] - a[2])) / (d[1] - a[1]);
      const colour = `color-mix(in srgb, #e6d8b8 ${Math.round((100 * (a[2] - low)) / (high - low || 1))}%, #9db386)`;
      facets.push({ points: polygon([a, b, c, d]), colour: lit(colour, Math.min(1, 0.92 + 0.35 * Math.tanh(slope))) });
    }
  }
  return facets;
}

/** Sand for the slowest layer and slate for the fastest. */
function layerColour({ layers }: Model, layer: number): string {
  const slower = layers.filter(({ vs }) => vs < layers[layer].vs).length;
  return SLOW_TO_FAST[layers.length === 1 ? 2 : Math.round((slower * 3.4) / (layers.length - 1))];
}

function lit(colour: string, light: number): string {
  return `color-mix(in srgb, ${colour} ${Math.round(100 * light)}%, black)`;
}
