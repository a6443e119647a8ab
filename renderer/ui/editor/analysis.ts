import { modelFromData, readModel } from '../../../core/formats/model-file.ts';
import type { ModelDocument } from '../../../core/formats/model-file.ts';
import { asWritten } from '../../../core/model/file-findings.ts';
import { InputError } from '../../../core/model/input-error.ts';
import type { Problem } from '../../../core/model/input-error.ts';
import { LIMITS } from '../../../core/model/limits.ts';
import type { Model } from '../../../core/model/schema.ts';
import { planRun } from '../../../core/solver/plan.ts';
import type { Plan } from '../../../core/solver/plan.ts';
import type { DeviceProfile } from '../../../core/solver/run-types.ts';
import { dataOf, modelTextOf } from './document/model-text.ts';

/** `problems` are what stops a run; the Plan holds the warnings. A model can be valid and still have no Plan. */
export interface Analysis {
  readonly model?: Model;
  readonly plan?: Plan;
  readonly problems: readonly Problem[];
}

const analyses = new WeakMap<ModelDocument, { device: DeviceProfile | undefined; analysis: Analysis }>();

export function analyse(document: ModelDocument, device: DeviceProfile | undefined): Analysis {
  const known = analyses.get(document);
  if (known && known.device === device) return known.analysis;
  const analysis = analyseAfresh(document, device);
  analyses.set(document, { device, analysis });
  return analysis;
}

function analyseAfresh(document: ModelDocument, device: DeviceProfile | undefined): Analysis {
  let model: Model | undefined;
  try {
    const text = document.text.length <= LIMITS.modelBytes && modelTextOf(document);
    model = text ? modelFromData(dataOf(text), document.files) : readModel(document);
    const plan = planRun(model, device);
    return { model, plan: { ...plan, warnings: asWritten(plan.warnings, model.data) }, problems: [] };
  } catch (error) {
    if (error instanceof InputError) return { model, problems: asWritten(error.problems, model?.data) };
    // A model half-way through being typed must not take the editor down with it.
    console.error(error);
    return {
      model,
      problems: [{ message: `The model could not be planned (${String(error)}).`, remedy: 'Undo the last change.' }],
    };
  }
}
