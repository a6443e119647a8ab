import { max, sum } from 'd3-array';
import { BRICK_SHEETS } from '../../mesh/brick.ts';
import { THINNEST_FOLLOWED } from '../../mesh/grid.ts';
import { type Course, evenCourses, type LayerFit, type Outline, SEA } from '../../mesh/outline.ts';
import { FADE_DEPTH } from '../../mesh/pillar.ts';
import type { Model } from '../../model/schema.ts';
import { between } from '../../model/surface.ts';
import { surveyLayers } from '../../model/survey.ts';
import { BRICK_ROWS, brickRowsIn, type Counts } from './budget.ts';
import { thinnestStableSheet } from './stability.ts';
import type { Zone } from './zones.ts';

/** A sheet follows a thinning layer down to this share of its height, and further if the step is not shortened. */
const ALWAYS_FOLLOWED = 0.35;
/** The most water that may be left out along a shore, in wavelengths of sound. */
const DEEPEST_SHORE: Readonly<Record<Model['accuracy'], number>> = { draft: 1 / 2, standard: 1 / 4, fine: 1 / 8 };

/** The least thickness that the mesh gives a zone, whatever the step; a thinner layer is crossed, and sea left out. */
export function leastThickness(model: Model, { layer, thickest, speed }: Zone): number {
  if (layer === SEA) {
    const shore = (DEEPEST_SHORE[model.accuracy] * speed) / model.frequency;
    return model.mesh?.leastWaterDepth ?? Math.min(ALWAYS_FOLLOWED * thickest, shore);
  }
  const isFixed = model.layers.length === 1 || model.layers[layer].elements;
  return (isFixed ? THINNEST_FOLLOWED : ALWAYS_FOLLOWED) * thickest;
}

export function coursesOf(model: Model, zones: readonly Zone[], counts: Counts): Course[] {
  const courses = zones.flatMap(({ layer, top, base, thickest }, zone): Course[] => {
    const [rows, stride, brickRows] = [counts.rows[zone], counts.strides[zone], brickRowsIn(counts, zone)];
    const span = (from: number, to: number, count: number): Omit<Course, 'stride' | 'brick'> => ({
      layer,
      top: between(top, base, from / rows),
      base: between(top, base, to / rows),
      count,
      height: (thickest * (to - from)) / rows / count,
    });
    const list: Course[] = [];
    for (let row = 0; row < brickRows; row += BRICK_ROWS) {
      const later = (brickRows - row) / BRICK_ROWS - 1;
      list.push({ ...span(row, row + BRICK_ROWS, BRICK_SHEETS), stride: stride / 2 ** later, brick: true });
    }
    return rows > brickRows ? [...list, { ...span(brickRows, rows, rows - brickRows), stride, brick: false }] : list;
  });
  if (!model.mesh?.doublings?.length) return courses;
  const thicknesses = zones.filter(({ layer }) => layer !== SEA).map(({ thickest }) => thickest);
  const given = evenCourses(counts.rows.slice(-thicknesses.length), thicknesses, model.mesh.doublings);
  return [...courses.filter(({ layer }) => layer === SEA), ...given];
}

/** The mesh for some counts, following thin layers and shallow water as far as a step of `dt` allows. */
export function outlineOf(model: Model, zones: readonly Zone[], counts: Counts, degree: number, dt: number): Outline {
  const leastShare = (zone: Zone): number => {
    const stable = counts.rows[zones.indexOf(zone)] * thinnestStableSheet(zone, degree, dt);
    return Math.min(leastThickness(model, zone), stable) / zone.thickest;
  };
  const fits = surveyLayers(model).map(({ thinnest, thickest }, layer): LayerFit => {
    const own = zones.filter((zone) => zone.layer === layer);
    const least = thickest * (max(own, leastShare) ?? 0);
    const isLast = layer === model.layers.length - 1;
    if (!isLast || own.length > 1 || model.layers[layer].elements || thinnest === thickest) return { least };
    // Level sheets are boxes, which step faster and bear bricks well.
    const share = Math.min((FADE_DEPTH * (thickest - thinnest)) / thickest, 1);
    return { least, fade: { highest: thickest - model.domain.depth, share } };
  });
  const sea = zones.filter(({ layer }) => layer === SEA);
  return {
    columns: counts.columns,
    courses: coursesOf(model, zones, counts),
    fits,
    leastWaterDepth: model.mesh?.leastWaterDepth ?? sum(sea, (zone) => zone.thickest * leastShare(zone)),
  };
}
