import { type ModelDocument, readModel } from '../../../core/formats/model-file.ts';
import { InputError } from '../../../core/model/input-error.ts';
import type { Model } from '../../../core/model/schema.ts';
import type { Plan } from '../../../core/solver/plan.ts';
import { analyse } from '../editor/analysis.ts';
import { applyChanges, set, type Change } from '../editor/document/changes.ts';

const FACTOR = 1.5;
const NEXT_ACCURACY = { draft: 'standard', standard: 'fine', fine: undefined } as const;
/** Element counts are whole, so on a tiny mesh one notch may change nothing. */
const MOST_NOTCHES = 6;

/** The same model on a mesh with more points, by way of whichever settings govern its mesh. */
export function refine(original: ModelDocument): ModelDocument {
  const coarse = planOf(original).plan;
  let document = original;
  for (let notch = 0; notch < MOST_NOTCHES; notch++) {
    const { model, plan } = planOf(document);
    document = applyChanges(document, oneNotchFiner(model, plan));
    if (planOf(document).plan.points > coarse.points) return document;
  }
  throw new InputError({ message: 'The mesh of this run could not be refined.', remedy: 'Set its elements by hand.' });
}

/** A static solve makes a mesh of its own, which one factor governs. */
export function refineStatic(document: ModelDocument): ModelDocument {
  const refinement = FACTOR * (readModel(document).static?.refinement ?? 1);
  const finer = applyChanges(document, [set(['static', 'refinement'], refinement)]);
  readModel(finer);
  return finer;
}

function planOf(document: ModelDocument): { model: Model; plan: Plan } {
  const { model, plan, problems } = analyse(document, undefined);
  if (!model || !plan) throw new InputError(problems);
  return { model, plan };
}

function oneNotchFiner(model: Model, plan: Plan): Change[] {
  const { columns, regions, elementSize, pointsPerWavelength } = model.mesh ?? {};
  // Regions are ranges of elements, and keep their places only if each element is cut into a whole number.
  const factor = regions ? 2 : FACTOR;
  const more = (count: number): number => Math.ceil(count * factor);
  const halved = ([first, last]: readonly number[]): number[] => [2 * first - 1, 2 * last];

  // A step that was chosen for the coarser mesh would be unstable on this one.
  const changes = [set(['time', 'step'], undefined)];
  if (columns) changes.push(set(['mesh', 'columns'], columns.map(more)));
  if (regions) {
    const cut = regions.map((region) => ({ ...region, x: halved(region.x), y: halved(region.y), z: halved(region.z) }));
    changes.push(set(['mesh', 'regions'], cut));
  }
  model.layers.forEach(({ elements }, index) => {
    if (elements) changes.push(set(['layers', index, 'elements'], more(elements)));
  });
  if (columns && model.layers.every(({ elements }) => elements)) return changes;

  const accuracy = NEXT_ACCURACY[model.accuracy];
  if (elementSize) return [...changes, set(['mesh', 'elementSize'], elementSize / factor)];
  if (accuracy && !pointsPerWavelength) return [...changes, set(['accuracy'], accuracy)];
  const points = Math.max(pointsPerWavelength ?? 0, plan.pointsPerWavelength) * factor;
  return [...changes, set(['mesh', 'pointsPerWavelength'], Math.round(points * 10) / 10)];
}
