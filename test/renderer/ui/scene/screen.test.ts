import { sum } from 'd3-array';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { LIVE_SHARE } from '../../../../renderer/ui/scene/pacer.ts';
import type { Picture } from '../../../../renderer/ui/scene/picture.ts';
import { Screen } from '../../../../renderer/ui/scene/screen.ts';
import type { Stage } from '../../../../renderer/ui/scene/stage.ts';

const size = { width: 800, height: 600 };

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('devicePixelRatio', 1);
  vi.stubGlobal('requestAnimationFrame', (callback: () => void) => setTimeout(callback, 1));
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** A screen on a simulated clock, whose GPU takes `fullCost` milliseconds for every pixel of the canvas. */
function screenCosting(fullCost: number, isSoftware = true) {
  const draws: { frame: unknown; orbit: unknown; ratio: number; cost: number }[] = [];
  const stage = {
    isLost: false,
    isSoftware,
    draw({ run, orbit }: Picture, _: unknown, ratio: number) {
      draws.push({ frame: run.frame, orbit, ratio, cost: Math.ceil(fullCost * ratio ** 2) });
      return { lens: { size } };
    },
    finished: () => new Promise((resolve) => setTimeout(resolve, draws[draws.length - 1].cost)),
    dispose: vi.fn(),
  };
  const overlay = { getContext: () => null } as unknown as HTMLCanvasElement;
  const screen = new Screen(stage as unknown as Stage, overlay, { ondrawn: vi.fn(), onerror: vi.fn() });
  const show = (frame: number, live: boolean, orbit = 0) =>
    screen.show({ picture: { orbit, run: { frame } } as unknown as Picture, size, live });
  return { screen, draws, show };
}

test.each([8, 60, 900])('a run’s frames take their share of the time when a full draw takes %i ms', async (cost) => {
  const { draws, show } = screenCosting(cost);
  const duration = 120_000;
  for (let frame = 0; frame < duration / 50; frame++) {
    show(frame, true);
    await vi.advanceTimersByTimeAsync(50);
  }
  const share = sum(draws.slice(1), (draw) => draw.cost) / duration;
  expect(share).toBeLessThan(1.1 * LIVE_SHARE);
  expect(share).toBeGreaterThan(0.7 * LIVE_SHARE);
});

test('waiting behind the solver on a real GPU does not slow or coarsen the live view', async () => {
  const { draws, show } = screenCosting(100, false);
  for (let frame = 0; frame < 20; frame++) {
    show(frame, true);
    await vi.advanceTimersByTimeAsync(200);
  }
  expect(draws.map(({ ratio }) => ratio)).toEqual(Array(20).fill(1));
});

test('the user does not wait for the live view’s rest', async () => {
  const { draws, show } = screenCosting(900);
  // The first few rests are cut short, while the cost of a draw is not yet known.
  for (let frame = 0; frame <= 10; frame++) {
    show(frame, true);
    await vi.advanceTimersByTimeAsync(frame < 10 ? 3000 : 500);
  }
  show(11, true);
  await vi.advanceTimersByTimeAsync(1000);
  expect(draws.at(-1)?.frame).toBe(10);
  show(11, true, 45);
  await vi.advanceTimersByTimeAsync(5);
  expect(draws.at(-1)).toMatchObject({ frame: 11, orbit: 45 });
});

test('a slow GPU draws drafts while things move, then once in full, then nothing', async () => {
  const { draws, show } = screenCosting(300);
  for (let orbit = 0; orbit <= 100; orbit++) {
    show(0, false, orbit);
    await vi.advanceTimersByTimeAsync(16);
  }
  await vi.runAllTimersAsync();
  expect(new Set(draws.slice(1, -1).map(({ ratio }) => ratio))).toEqual(new Set([0.4]));
  expect(draws.at(-1)).toMatchObject({ orbit: 100, ratio: 1 });
});

test('nothing is drawn once the screen is disposed of', async () => {
  const { screen, draws, show } = screenCosting(5);
  show(0, false);
  await vi.advanceTimersByTimeAsync(0);
  screen.dispose();
  await vi.runAllTimersAsync();
  expect(draws).toEqual([]);
});
