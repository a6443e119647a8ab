import { describe, expect, test, vi } from 'vitest';
import { FrameCache } from '../../../../renderer/ui/scene/frame-cache.ts';
import { openingFrame } from '../../../../renderer/ui/scene/opening-frame.ts';
import { arrivalOf, frameAtTime, FrameSeeker, timeOfFrame } from '../../../../renderer/ui/scene/timeline.ts';
import { evenFrame, LAYOUT, smallModel } from './support.ts';

const loadFrame = (index: number) => Promise.resolve(evenFrame(index, 1, 1));

describe('the frame cache', () => {
  test('keeps the most recently used frames that fit its budget', async () => {
    const load = vi.fn(loadFrame);
    const cache = new FrameCache(load, 100, 399);
    for (const index of [0, 1, 2, 0, 3, 0, 2, 1]) expect((await cache.get(index))?.index).toBe(index);
    expect(load.mock.calls.flat()).toEqual([0, 1, 2, 3, 1]);
  });

  test('asks again for a frame that was missing or failed', async () => {
    const load = vi.fn<ConstructorParameters<typeof FrameCache>[0]>(loadFrame);
    load.mockResolvedValueOnce(undefined).mockRejectedValueOnce(new Error('The disk is gone.'));
    const cache = new FrameCache(load, 100);
    expect((await arrivalOf(cache.get(5))).problem).toMatch(/frames are missing/);
    expect((await arrivalOf(cache.get(5))).problem).toMatch(/could not be read: The disk is gone/);
    expect((await arrivalOf(cache.get(5))).frame?.index).toBe(5);
  });
});

test('a fast scrub loads its first and last frames only', async () => {
  const shown: unknown[] = [];
  const seeker = new FrameSeeker(({ frame }) => shown.push(frame?.index));
  await Promise.all([1, 2, 3, 4].map((index) => seeker.seek(() => loadFrame(index))));
  expect(shown).toEqual([1, 4]);
});

test('a time gives the nearest frame that exists', () => {
  expect([-9, 0, 0.024, 0.026, 99].map((time) => frameAtTime(LAYOUT, 40, time))).toEqual([0, 10, 10, 11, 39]);
  expect(frameAtTime(LAYOUT, 0, 1)).toBe(0);
});

test('a run opens when the S wave has spread, and never on its last frames', () => {
  const travel = Math.hypot(500, 1000) / 2000;
  expect(Math.abs(timeOfFrame(LAYOUT, openingFrame(smallModel(), LAYOUT)) - 2 - travel)).toBeLessThan(LAYOUT.interval);
  expect(openingFrame(smallModel(), { ...LAYOUT, frameCount: 56 })).toBe(41);
});
