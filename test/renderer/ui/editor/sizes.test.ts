import { expect, test } from 'vitest';
import { readModel } from '../../../../core/formats/model-file.ts';
import { momentOfMagnitude, scalarMoment } from '../../../../core/model/sources.ts';
import { analyse } from '../../../../renderer/ui/editor/analysis.ts';
import { faultSize } from '../../../../renderer/ui/editor/fault-size.ts';
import { kindOf } from '../../../../renderer/ui/editor/kinds/item-kind.ts';
import { converted, SOURCES, strengthOf } from '../../../../renderer/ui/editor/kinds/source-kinds.ts';
import { QUICK_SECONDS, quicker } from '../../../../renderer/ui/editor/quicker.ts';

const DEVICE = {
  backend: 'cpu',
  adapter: 'test',
  hardware: false,
  precision: 'single',
  secondsPerElementStep: 1e-5,
  secondsPerStep: 1e-5,
  secondsPerElementSetup: 0,
  surcharges: { uneven: 0, solid: 0, damper: 0 },
} as const;

const documentOf = (more = '') => ({
  files: new Map(),
  text: `lobatto: 1
domain: { x: [-9000, 9000], y: [-9000, 9000], depth: 6000 }
frequency: 4 # kept
duration: 10
layers: [{ thickness: 1000, vp: 2000, vs: 1000, rho: 2000 }, { vp: 5200, vs: 3000, rho: 3000 }]
sources: [{ at: { x: 0, y: 0 }, fault: { strike: 0, dip: 90, rake: 0, length: 3000, width: 3000, slip: 2 } }]
${more}`,
});

const as = (key: string, item: object, moment?: number) =>
  converted(item, kindOf(SOURCES, { [key]: true }), 1000, moment);

test('a double couple becomes a fault on its own plane, even the shallower one, and comes back', () => {
  const mechanism = { strike: 10, dip: 20, rake: 90, magnitude: 6 };
  const fault = as('fault', { mechanism });
  expect(fault).toEqual({ ...mechanism, length: 1000, width: 500 });
  expect(as('mechanism', { fault })).toEqual(mechanism);
  const { tensor } = strengthOf({ tensor: as('tensor', { fault }) }) as { tensor: never };
  expect(scalarMoment(tensor) / momentOfMagnitude(6)).toBeCloseTo(1, 4);
});

test('a fault’s moment is its slip times the rigidity over its area, and goes with it to a point', () => {
  const model = readModel(documentOf());
  const [source] = model.sources;
  const moment = 2 * 3000 * (1000 * 2e9 + 2000 * 27e9);
  expect(faultSize(model, source)).toEqual({ moment: expect.closeTo(moment, -6), slip: expect.closeTo(2, 9) });
  expect(as('mechanism', source, moment)).toEqual({ strike: 0, dip: 90, rake: 0, moment });
});

test('a long run is made quick, and no coarser than that needs', () => {
  const secondsOf = (document: ReturnType<typeof documentOf>) => analyse(document, DEVICE).plan!.expectedSeconds!;
  expect(secondsOf(documentOf())).toBeGreaterThan(3600);
  const draft = quicker(documentOf(), DEVICE)!;
  expect(draft.text).toMatch(/frequency: [\d.]+ # kept/);
  const { frequency, duration, boundaries } = readModel(draft);
  expect(boundaries).toEqual({ sides: 'stacey', bottom: 'stacey' });
  // The default pulse is centred at three periods.
  expect(duration).toBeCloseTo(10 + 3 / frequency - 3 / 4, 1);
  expect(secondsOf(draft as never)).toBeLessThanOrEqual(QUICK_SECONDS);
  expect(secondsOf(draft as never)).toBeGreaterThan(QUICK_SECONDS / 4);
});

test('a mesh and a step that are set by hand are left alone', () => {
  const document = documentOf(
    'mesh: { elementSize: 200 }\ntime: { step: 0.001 }\nboundaries: { sides: free, bottom: free }',
  );
  expect(quicker(document, DEVICE)).toBeUndefined();
});
