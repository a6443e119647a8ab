import type { Model } from '../../model/schema.ts';
import { faultCorners } from '../../model/source-places.ts';
import type { Answer } from '../../response/question.ts';
import type { Arrows, Curve, Figure, Mark, Raster, Zoom } from '../figure/figure.ts';
import { stationCode } from '../figure/format.ts';
import { type Range, span } from '../figure/range.ts';
import { captionOf } from './caption.ts';
import { sampleAt } from './grid.ts';

/** Whose map it is, and which part is on view. */
export interface MapView {
  readonly model: Model;
  readonly zoom?: Zoom;
  readonly station?: number;
}

export interface MapContent extends Pick<Raster, 'full' | 'scheme' | 'label'> {
  readonly title: string;
  readonly caption: string;
  /** One for each point of the grid. */
  readonly values: Float32Array;
  /** From those values, once they have been interpolated, to what is coloured. */
  readonly shown: (values: Float32Array) => Float32Array;
  /** Given the view in metres; their places are in metres too. */
  readonly arrows?: (x: Range, y: Range) => Arrows | undefined;
  readonly readAt: (x: number, y: number) => string;
}

/** Along the longer side. Fringes are far finer than the grid, though what they are made from is smooth. */
const PIXELS = 640;
const MOST_NAMED = 40;
const MOST_TRIANGLES = 150;
const LEAST_SPAN_IN_KM = 3000;

/** The metres in a unit of a map's axes. */
export function mapUnitOf({ grid }: Answer): number {
  return Math.max(span(grid.x), span(grid.y)) >= LEAST_SPAN_IN_KM ? 1000 : 1;
}

export function mapFigure(answer: Answer, { model, zoom, station }: MapView, content: MapContent): Figure {
  const { grid } = answer;
  const metres = mapUnitOf(answer);
  const unit = metres === 1 ? 'm' : 'km';
  const times = ([low, high]: Range, factor: number): Range => [low * factor, high * factor];
  const limits = { x: times(grid.x, 1 / metres), y: times(grid.y, 1 / metres) };
  const [x, y] = [zoom?.x ?? limits.x, zoom?.y ?? limits.y];
  const [columns, rows] = [x, y].map((side) => Math.ceil((PIXELS * span(side)) / Math.max(span(x), span(y))));
  const sampled = new Float32Array(columns * rows).map((_, pixel) => {
    const [across, along] = [((pixel % columns) + 0.5) / columns, (Math.floor(pixel / columns) + 0.5) / rows];
    return sampleAt(grid, content.values, metres * (x[0] + across * span(x)), metres * (y[0] + along * span(y)));
  });
  const { title, full, scheme, label } = content;
  const arrows = content.arrows?.(times(x, metres), times(y, metres));
  const scaled = <Item extends { x: number; y: number }>(item: Item): Item => ({
    ...item,
    x: item.x / metres,
    y: item.y / metres,
  });
  return {
    title,
    caption: captionOf(answer, content.caption),
    legend: [],
    isToScale: true,
    x: { label: `East (${unit})`, unit, range: x, limits: limits.x },
    stack: { limits: limits.y, rows: [] },
    panels: [
      {
        y: { label: `North (${unit})`, range: y },
        curves: [],
        raster: { x, y, columns, rows, values: content.shown(sampled), full: full || 1, scheme, label },
        outlines: faultOutlines(model, metres),
        marks: marksOf(model, answer, station).map(scaled),
        arrows: arrows && { ...arrows, list: arrows.list.map(scaled) },
      },
    ],
    readout: () => '',
    readAt: (east, north) => content.readAt(east * metres, north * metres),
  };
}

/** Seen from above, with the top edge heavy. */
function faultOutlines(model: Model, metres: number): Curve[] {
  return model.sources.flatMap((source) => {
    const corners = faultCorners(model, source);
    const through = (...order: number[]): Pick<Curve, 'x' | 'y'> => ({
      x: order.map((corner) => corners[corner][0] / metres),
      y: order.map((corner) => corners[corner][1] / metres),
    });
    if (corners.length === 0) return [];
    return [
      { ...through(1, 2, 3, 0), pen: { ink: 'text', dashed: true } },
      { ...through(0, 1), pen: { ink: 'text', width: 2.5 } },
    ];
  });
}

function marksOf({ sources: given }: Model, { stations, sources }: Answer, selected: number | undefined): Mark[] {
  const marks = stations.map((station, index): Mark => ({
    x: station.position[0],
    y: station.position[1],
    shape: stations.length > MOST_TRIANGLES && index !== selected ? 'dot' : 'triangle',
    ink: 'receiver',
    size: index === selected ? 1.6 : 1,
    label: stations.length <= MOST_NAMED || index === selected ? stationCode(station) : undefined,
  }));
  const stars = sources.flatMap(({ position: [x, y] }, index): Mark[] =>
    given.at(index)?.planeWave ? [] : [{ x, y, shape: 'star', ink: 'source' }],
  );
  return [...stars, ...marks.filter((_, index) => index !== selected), ...marks.filter((_, n) => n === selected)];
}
