// A worker, since building a mesh takes seconds. It is given a model, and answers with a MeshCheck.
import { describeProblem, InputError } from '../../../core/model/input-error.ts';
import type { Model } from '../../../core/model/schema.ts';
import type { MeshReport } from '../../../core/solver/mesh-report.ts';
import { checkModel } from '../../../core/solver/run.ts';

export type MeshCheck = { readonly report: MeshReport } | { readonly trouble: string };

function check(model: Model): MeshCheck {
  try {
    const report = checkModel(model);
    return report ? { report } : { trouble: 'The mesh is too large to build here. A run still makes every test.' };
  } catch (error) {
    return { trouble: error instanceof InputError ? describeProblem(error.problems[0]) : String(error) };
  }
}

addEventListener('message', ({ data }: MessageEvent<Model>) => postMessage(check(data)));
