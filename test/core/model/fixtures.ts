import { InputError, type Problem } from '../../../core/model/input-error.ts';
import type { Model, ModelInput } from '../../../core/model/schema.ts';
import { validateModel } from '../../../core/model/validate.ts';

export const SOFT = { vp: 4000, vs: 2000, rho: 2600 };
export const HARD = { vp: 6000, vs: 3464, rho: 2700 };
export const QUAKE = { at: { x: 0, y: 0, depth: 2000 }, mechanism: { strike: 0, dip: 90, rake: 0, moment: 1e18 } };

/** A layer over a half-space, which raises no doubts, with some fields replaced. */
export function modelWith(changes: Partial<ModelInput> = {}): Model {
  return validateModel({
    lobatto: 1,
    boundaries: { sides: 'stacey', bottom: 'stacey' },
    domain: { x: [-3000, 11000], y: [-3000, 9000], depth: 6000 },
    frequency: 2,
    duration: 9,
    layers: [{ thickness: 1000, ...SOFT }, HARD],
    sources: [QUAKE],
    receivers: [{ name: 'R10', at: { x: 8000, y: 6000 } }],
    ...changes,
  });
}

/** The problems for which an action is refused. */
export function problemsOf(action: () => unknown): readonly Problem[] {
  try {
    action();
  } catch (error) {
    if (error instanceof InputError) return error.problems;
    throw error;
  }
  throw new Error('The input was accepted.');
}
