import type { Model } from '../../model/schema.ts';
import type { Look } from '../../model/schema/responses.ts';
import type { HarmonicLine, HarmonicResult, StaticResult } from '../../response/results.ts';
import type { Figure } from '../figure/figure.ts';
import { amplificationFigure } from './harmonic-figures.ts';
import { fringes, lineOfSight } from './line-of-sight.ts';
import type { MapView } from './map-figure.ts';
import { type DisplacementColour, displacementFigure, fringeFigure, lineOfSightFigure } from './static-figures.ts';
import { amplificationCsv, displacementCsv } from './tables.ts';

export const STATIC_MAPS = ['displacement', 'line-of-sight', 'fringes'] as const;
export type StaticMapName = (typeof STATIC_MAPS)[number];

/** A map in each of its forms, which are made only when they are asked for. */
export interface MapForms {
  readonly stem: string;
  /** The static maps have one table between them. */
  readonly csv: () => string;
  /** Laid out [point][band]. */
  readonly bands: () => Float32Array;
  readonly figure: (view?: Omit<MapView, 'model'> & { readonly colour?: DisplacementColour }) => Figure;
}

/** With no look there is only the displacement. */
export function staticMap(name: StaticMapName, model: Model, result: StaticResult, look: Look | undefined): MapForms {
  const csv = (): string => displacementCsv(model, result, look);
  if (name === 'displacement' || !look) {
    const figure: MapForms['figure'] = (view) => displacementFigure(result, { ...view, model }, view?.colour);
    return { stem: 'displacement', csv, bands: () => result.map, figure };
  }
  const towards = (): Float32Array => lineOfSight(result.map, look);
  const [bands, draw] =
    name === 'fringes' ? [(): Float32Array => fringes(towards(), look), fringeFigure] : [towards, lineOfSightFigure];
  return { stem: name, csv, bands, figure: (view) => draw(result, { ...view, model }, look) };
}

export function amplificationMap(model: Model, result: HarmonicResult, line: HarmonicLine): MapForms {
  return {
    stem: `amplification-${Number(line.frequency.toPrecision(12))}Hz`,
    csv: () => amplificationCsv(model, result.grid, line),
    bands: () => line.amplification,
    figure: (view) => amplificationFigure(result, { ...view, model }, line),
  };
}
