import type { ModelDocument } from '../../../core/formats/model-file.ts';
import { boundariesOf } from '../../../core/model/boundaries.ts';
import { resolvePulse } from '../../../core/model/pulse.ts';
import type { Model } from '../../../core/model/schema.ts';
import type { DeviceProfile } from '../../../core/solver/run-types.ts';
import { analyse } from './analysis.ts';
import { applyChanges, set } from './document/changes.ts';
import { rounded } from './numbers.ts';

/** A run that takes longer than this is worth a rough try first. */
export const LONG_SECONDS = 600;
export const QUICK_SECONDS = 120;
const MOST_TRIES = 8;

/** A pulse that is left to fill the band comes later at a lower frequency, and the run must last as much longer. */
function durationAt(model: Model, frequency: number): number {
  const [before, after] = [model, { ...model, frequency }].map((one) => {
    const pulse = resolvePulse(model.sources[0], one);
    return 'centre' in pulse ? pulse.centre : 0;
  });
  return after === before ? model.duration : rounded(model.duration + after - before, 3);
}

/**
 * The model as a draft with no sponge, at about the highest frequency at which a run is quick; or, where terrain or thin
 * layers set the cost, the cheapest that was found. Nothing if that saves too little to matter.
 */
export function quicker(original: ModelDocument, device: DeviceProfile | undefined): ModelDocument | undefined {
  const { model } = analyse(original, device);
  if (!model) return undefined;
  const secondsOf = (document: ModelDocument): number => analyse(document, device).plan?.expectedSeconds ?? Infinity;
  const plainer = Object.entries(boundariesOf(model)).flatMap(([face, kind]) =>
    kind === 'sponge' ? [set(['boundaries', face], 'stacey')] : [],
  );
  let best = applyChanges(original, [set(['accuracy'], 'draft'), ...plainer]);
  let { frequency } = model;
  for (let tries = 0; tries < MOST_TRIES && secondsOf(best) > QUICK_SECONDS; tries++) {
    // The cost goes with the fourth power of the frequency at the most.
    const factor = Math.max(Math.min((QUICK_SECONDS / secondsOf(best)) ** (1 / 4), 0.85), 0.5);
    frequency = rounded(factor * frequency, 2);
    const next = applyChanges(best, [set(['frequency'], frequency), set(['duration'], durationAt(model, frequency))]);
    if (!(secondsOf(next) < 0.95 * secondsOf(best))) break;
    best = next;
  }
  return secondsOf(best) < 0.8 * secondsOf(original) ? best : undefined;
}
