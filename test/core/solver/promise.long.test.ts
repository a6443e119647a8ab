import { beforeAll, describe, expect, test } from 'vitest';
import type { Model, ModelInput } from '../../../core/model/schema.ts';
import { planRun } from '../../../core/solver/plan.ts';
import { TOLERANCES } from '../../../core/solver/plan/resolution.ts';
import { modelWith } from '../model/fixtures.ts';
import { errorAt, run, runReference, type Run } from './promise.ts';

const ROCK = { vp: 1732, vs: 1000, rho: 2000 };
const pulse = { shape: 'ricker', frequency: 0.7 } as const;
const mechanism = { strike: 25, dip: 55, rake: 70, moment: 1e15 };
const atOneHertz = (changes: Partial<ModelInput>) => modelWith({ frequency: 1, record: ['displacement'], ...changes });

/** Runs variants of a model, and holds each to its tolerance at the band that its Plan states. */
function keepsPromise(title: string, base: Model, variants: Partial<Model>[]): void {
  describe(title, () => {
    let reference: Run;
    beforeAll(async () => void (reference = await runReference(base)));

    test.each(variants)('%j', async (changes) => {
      const model = { ...base, ...changes };
      const { band, elements, pointsPerWavelength } = planRun(model);
      const tested = await run(model);
      const error = errorAt(band, tested, reference);
      const cost = `${elements} elements, ${pointsPerWavelength.toFixed(1)} points, ${tested.traces.sampleCount} steps`;
      console.info(`${title} ${JSON.stringify(changes)}: ${cost}, ${(100 * error).toFixed(2)} % at ${band} Hz`);
      expect(error).toBeLessThan(TOLERANCES[model.accuracy]);
    });
  });
}

keepsPromise(
  'a Rayleigh wave',
  atOneHertz({
    domain: { x: [-800, 8000], y: [-800, 800], depth: 1300 },
    duration: 14,
    layers: [ROCK],
    sources: [{ at: { x: 0, y: 0 }, force: { z: -1e9 }, pulse }],
    receivers: [{ name: 'A', at: { x: 7300, y: 130 } }],
  }),
  [{ accuracy: 'draft' }, {}, { accuracy: 'fine' }, ...[3, 5, 6, 7].map((degree) => ({ mesh: { degree } }))],
);

keepsPromise(
  'soft soil over rock',
  atOneHertz({
    domain: { x: [-800, 4800], y: [-800, 800], depth: 2600 },
    duration: 13,
    layers: [
      { thickness: 700, vp: 3000, vs: 1000, rho: 1900 },
      { vp: 3600, vs: 2100, rho: 2400 },
    ],
    sources: [{ at: { x: 0, y: 0, depth: 1100 }, mechanism, pulse }],
    receivers: [{ name: 'A', at: { x: 4100, y: 230 } }],
  }),
  [{ accuracy: 'draft' }, {}],
);

// The source lies a third of the way along each axis: at a corner of its elements when the counts divide by three.
const box: Partial<ModelInput> = {
  domain: { x: [-1000, 2000], y: [-1000, 2000], depth: 3000 },
  duration: 7,
  layers: [ROCK],
  receivers: [
    { name: 'X', at: { x: 1700, y: 100, depth: 1900 } },
    { name: 'Y', at: { x: 500, y: 1600, depth: 1700 } },
    { name: 'Z', at: { x: 300, y: -200 } },
    { name: 'D', at: { x: 1300, y: 1100, depth: 700 } },
  ],
};
const at = { x: 0, y: 0, depth: 2000 };
const places: Partial<Model>[] = [{}, ...[500, 430, 375].map((elementSize) => ({ mesh: { elementSize } }))];

keepsPromise('a double couple', atOneHertz({ ...box, sources: [{ at, mechanism, pulse }] }), [
  ...places,
  { accuracy: 'draft', mesh: { degree: 2 } },
]);
keepsPromise(
  'an explosion',
  atOneHertz({ ...box, sources: [{ at, tensor: { xx: 1e15, yy: 1e15, zz: 1e15 }, pulse }] }),
  places,
);
