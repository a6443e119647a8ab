// These run within the page, so that Playwright's own round trips are not counted.
import type { Page } from '@playwright/test';

/** Seconds from the start of `act` to the first frame after the page holds an element that matches the selector. */
export async function secondsUntil(page: Page, selector: string, act: () => Promise<unknown>): Promise<number> {
  const watch = await page.evaluateHandle((wanted) => {
    const shown = async (): Promise<number> => {
      while (!document.querySelector(wanted)) await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return Date.now();
    };
    return { shown: shown() };
  }, selector);
  const start = Date.now();
  await act();
  return ((await watch.evaluate(({ shown }) => shown)) - start) / 1000;
}

/** The milliseconds between the page's frames while `act` goes on. */
export async function frameGaps(page: Page, act: () => Promise<unknown>): Promise<number[]> {
  const watch = await page.evaluateHandle(() => {
    const state = { times: [] as number[], watching: true };
    const tick = (): void => {
      state.times.push(performance.now());
      if (state.watching) requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
    return state;
  });
  await act();
  const times = await watch.evaluate((state) => Object.assign(state, { watching: false }).times);
  return times.slice(1).map((time, before) => time - times[before]);
}

/** The milliseconds from each key that `act` presses to the end of the frame that follows it. */
export async function keyDelays(page: Page, act: () => Promise<unknown>): Promise<number[]> {
  const watch = await page.evaluateHandle(() => {
    const delays: Promise<number>[] = [];
    const delayOf = async ({ timeStamp }: Event): Promise<number> => {
      await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - timeStamp;
    };
    window.addEventListener('keydown', (event) => delays.push(delayOf(event)), true);
    return delays;
  });
  await act();
  return watch.evaluate((delays) => Promise.all(delays));
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}
