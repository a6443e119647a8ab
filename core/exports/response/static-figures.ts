import { northAt } from '../../model/geography.ts';
import { largestMagnitude } from '../../model/largest-magnitude.ts';
import type { Look } from '../../model/schema/responses.ts';
import { COMPONENTS } from '../../model/traces.ts';
import type { StaticResult } from '../../response/results.ts';
import type { Arrows, Figure, Ink } from '../figure/figure.ts';
import { capitalised, figures } from '../figure/format.ts';
import { contains, type Range, span } from '../figure/range.ts';
import { roundStep } from '../figure/ticks.ts';
import { componentOf, sampleAt } from './grid.ts';
import { fringes, lineOfSight } from './line-of-sight.ts';
import { mapFigure, type MapView } from './map-figure.ts';
import { inUnit, unitFor } from './units.ts';

export const DISPLACEMENT_COLOURS = ['up', 'east', 'north', 'horizontal'] as const;
export type DisplacementColour = (typeof DISPLACEMENT_COLOURS)[number];

const DIRECTIONS = COMPONENTS.displacement;
const ARROWS_ACROSS = 22;
/** In the spacing of arrows. */
const LONGEST_ARROW = 1.6;

export function displacementFigure(result: StaticResult, view: MapView, colour: DisplacementColour = 'up'): Figure {
  const parts = DIRECTIONS.map((_, component) => componentOf(result.map, component));
  const isSize = colour === 'horizontal';
  const values = isSize ? parts[0].map((east, n) => Math.hypot(east, parts[1][n])) : parts[DIRECTIONS.indexOf(colour)];
  const largest = largestMagnitude(values);
  const unit = unitFor(largest);
  return mapFigure(result, view, {
    title: 'Permanent displacement',
    caption: 'Arrows are horizontal',
    values,
    shown: (metres) => metres.map((value) => value / unit.metres),
    full: largest / unit.metres,
    scheme: isSize ? 'size' : 'signed',
    label: `${capitalised(colour)} (${unit.name})`,
    arrows: (x, y) => arrowsOf(result, view, parts, x, y),
    readAt: (x, y) =>
      parts.map((part, axis) => `${DIRECTIONS[axis]} ${inUnit(sampleAt(result.grid, part, x, y))}`).join('   '),
  });
}

/** On a lattice over the view, and at the stations within it. */
function arrowsOf(result: StaticResult, view: MapView, parts: Float32Array[], x: Range, y: Range): Arrows | undefined {
  const spacing = Math.max(span(x), span(y)) / ARROWS_ACROSS;
  const lattice = (range: Range): number[] => {
    const count = Math.max(Math.round(span(range) / spacing), 1);
    return Array.from({ length: count }, (_, index) => range[0] + ((index + 0.5) * span(range)) / count);
  };
  const arrow = ([atX, atY]: readonly number[], [east, north]: readonly number[], ink: Ink): Arrows['list'][number] => {
    const turn = (northAt(view.model, atX, atY) * Math.PI) / 180;
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    return { x: atX, y: atY, right: east * cos + north * sin, up: north * cos - east * sin, ink };
  };
  const ofMap = (place: [number, number]): number[] => parts.map((part) => sampleAt(result.grid, part, ...place));
  const list = [
    ...lattice(x).flatMap((atX) => lattice(y).map((atY) => arrow([atX, atY], ofMap([atX, atY]), 'text'))),
    ...result.stations.flatMap(({ position }, index) =>
      contains(x, position[0]) && contains(y, position[1]) ? [arrow(position, result.offsets[index], 'receiver')] : [],
    ),
  ];
  const longest = largestMagnitude(list.map(({ right, up }) => Math.hypot(right, up)));
  if (!(longest > 0)) return undefined;
  const value = roundStep(longest / 2);
  return { list, scale: (LONGEST_ARROW * spacing) / span(x) / longest, key: { value, label: inUnit(value) } };
}

function describeLook({ azimuth, incidence }: Look): string {
  return `Looking towards ${figures(azimuth, 4)}°, ${figures(incidence, 4)}° from the vertical`;
}

export function lineOfSightFigure(result: StaticResult, view: MapView, look: Look): Figure {
  const values = lineOfSight(result.map, look);
  const largest = largestMagnitude(values);
  const unit = unitFor(largest);
  return mapFigure(result, view, {
    title: 'Displacement along the line of sight',
    caption: describeLook(look),
    values,
    shown: (metres) => metres.map((value) => value / unit.metres),
    full: largest / unit.metres,
    label: `Towards the radar (${unit.name})`,
    readAt: (x, y) => `${inUnit(sampleAt(result.grid, values, x, y))} towards the radar`,
  });
}

export function fringeFigure(result: StaticResult, view: MapView, look: Look): Figure {
  const values = lineOfSight(result.map, look);
  return mapFigure(result, view, {
    title: 'Fringes',
    caption: `${describeLook(look)}; one fringe is ${inUnit(look.wavelength / 2)}`,
    values,
    shown: (metres) => fringes(metres, look),
    full: Math.PI,
    scheme: 'cyclic',
    label: 'Phase, rising with the range (rad)',
    readAt: (x, y) => {
      const metres = sampleAt(result.grid, values, x, y);
      return `${inUnit(metres)} towards the radar   ${figures(Math.abs((2 * metres) / look.wavelength))} fringes`;
    },
  });
}
