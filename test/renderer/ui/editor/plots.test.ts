import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pulseShape, resolvePulse } from '../../../../core/model/pulse.ts';
import { tensorOfMechanism } from '../../../../core/model/sources.ts';
import { spanOf } from '../../../../renderer/ui/editor/kinds/pulse-kinds.ts';
import { compressionMask, nearestDoubleCouple, rayAt } from '../../../../renderer/ui/editor/plots/beachball.ts';
import { pulseCurves } from '../../../../renderer/ui/editor/plots/pulse-curves.ts';

describe('the beachball', () => {
  const SIZE = 41;
  const fault = (strike, dip, rake) => ({ tensor: tensorOfMechanism({ strike, dip, rake }) });

  function filled(strength, ...points) {
    const mask = compressionMask(strength, SIZE);
    return points.map(([east, north]) =>
      Math.round(mask[Math.round(20 - 20 * north) * SIZE + Math.round(20 + 20 * east)]),
    );
  }

  test('of a left-lateral fault striking north is filled to the north-east and south-west', () => {
    expect(filled(fault(0, 90, 0), [0.5, 0.5], [0.5, -0.5], [-0.5, -0.5], [-0.5, 0.5])).toEqual([1, 0, 1, 0]);
  });

  test('of a thrust is filled in the middle, and that of a normal fault at the sides', () => {
    expect(filled(fault(0, 45, 90), [0, 0], [0.9, 0], [-0.9, 0])).toEqual([1, 0, 0]);
    expect(filled(fault(0, 45, -90), [0, 0], [0.9, 0], [-0.9, 0])).toEqual([0, 1, 1]);
  });

  test('is of the lower hemisphere: a vertical fault whose east side rises is filled to the west', () => {
    expect(filled(fault(0, 90, 90), [-0.5, 0], [0.5, 0])).toEqual([1, 0]);
    expect(filled({ force: [0, 0, -1] }, [0, 0])).toEqual([1]);
  });

  test('is of equal area', () => {
    expect(rayAt(0, Math.SQRT2 * Math.sin(Math.PI / 8))[2]).toBeCloseTo(-Math.SQRT1_2, 12);
    // A vertical dipole of this kind pushes within 54.7° of its axis.
    const area = (tensor) => compressionMask({ tensor }, 100).reduce((sum, share) => sum + share) / (Math.PI * 50 ** 2);
    expect(area([-1, -1, 2, 0, 0, 0])).toBeCloseTo(1 - 1 / Math.sqrt(3), 2);
    expect(area([1, 1, 1, 0, 0, 0])).toBeCloseTo(1, 2);
    expect(area([-1, -1, -1, 0, 0, 0])).toBe(0);
  });

  test('both nodal planes give the tensor back', () => {
    const angle = (min, max) =>
      fc.oneof(
        fc.integer({ min, max }),
        fc.integer({ min: min / 45, max: max / 45 }).map((n) => 45 * n),
      );
    fc.assert(
      fc.property(angle(0, 360), angle(0, 90), angle(-180, 180), (strike, dip, rake) => {
        const { tensor } = fault(strike, dip, rake);
        const { planes, share } = nearestDoubleCouple(tensor);
        expect(share).toBeCloseTo(1, 9);
        for (const plane of planes)
          tensorOfMechanism(plane).forEach((value, index) => expect(value).toBeCloseTo(tensor[index], 6));
      }),
      { seed: 1, numRuns: 300 },
    );
    expect(nearestDoubleCouple([1, 1, 1, 0, 0, 0]).share).toBe(0);
    expect(nearestDoubleCouple([-1, -1, 2, 0, 0, 0]).share).toBe(0);
  });
});

describe("a pulse's spectrum", () => {
  const model = { frequency: 2 };
  function curves(pulse) {
    const source = { at: { x: 0, y: 0 }, pulse };
    return pulseCurves(pulseShape(source, model), spanOf(resolvePulse(source, model)), 2);
  }
  const gaussian = (frequency) => Math.exp(-2 * (Math.PI * 0.15 * frequency) ** 2);

  test.each([
    [{ shape: 'gaussian', sigma: 0.15 }, false, gaussian],
    [{ shape: 'step', sigma: 0.15 }, true, gaussian],
    [{ shape: 'ricker', frequency: 1 }, false, (frequency) => frequency ** 2 * Math.exp(1 - frequency ** 2)],
    [{ shape: 'brune', frequency: 0.5 }, false, (frequency) => 1 / (1 + (frequency / 0.5) ** 2)],
  ])('is the closed form for %o', (pulse, ofRate, closedForm) => {
    const found = curves(pulse);
    expect(found.ofRate).toBe(ofRate);
    for (const [frequency, amplitude] of found.spectrum) expect(amplitude).toBeCloseTo(closedForm(frequency), 3);
    expect(found.aboveBand).toBeCloseTo(closedForm(2), 3);
  });
});
