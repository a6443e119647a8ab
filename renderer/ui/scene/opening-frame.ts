import { greatest, range } from 'd3-array';
import { groundHeight, layerAt, positionOf } from '../../../core/model/ground.ts';
import { pulseShape } from '../../../core/model/pulse.ts';
import type { Model } from '../../../core/model/schema.ts';
import { sourceOrigin } from '../../../core/model/source-places.ts';
import type { FrameLayout } from '../../../core/solver/views.ts';
import { frameAtTime, timeOfFrame } from './timeline.ts';

/**
 * A frame worth opening on, since the first and last are often empty: when the first source's S wave has reached the
 * surface and spread over a fair part of the map.
 */
export function openingFrame(model: Model, layout: FrameLayout): number {
  const [source] = model.sources;
  const shape = pulseShape(source, model);
  const times = range(layout.frameCount).map((index) => timeOfFrame(layout, index));
  const strength = (time: number): number =>
    Math.abs(source.pulse?.shape === 'step' ? shape(time) - shape(time - layout.interval) : shape(time));
  const pulseTime = greatest(times, strength) ?? layout.start;

  const point = positionOf(model, sourceOrigin(model, source));
  const { x, y } = model.domain;
  const depth = groundHeight(model, point[0], point[1]) - point[2];
  const path = Math.hypot(depth, 0.25 * Math.max(x[1] - x[0], y[1] - y[0]));
  const time = pulseTime + path / model.layers[layerAt(model, point).layer].vs;
  return frameAtTime(layout, Math.ceil(0.75 * layout.frameCount), time);
}
