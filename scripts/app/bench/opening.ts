import type { AppDriver } from '../driver.ts';
import type { Figure } from './figure.ts';
import { writeProject } from './projects.ts';
import { frameGaps, median, secondsUntil } from './stopwatches.ts';

const DRAWN_PLOT = '[aria-label^="Seismogram plot"][aria-busy="false"]';
const PAN_MOVES = 90;

export async function manyRuns(app: AppDriver, folder: string): Promise<Figure[]> {
  await app.answerDialogs(await writeProject(folder, 'Many runs', { runs: 200, stations: 20, samples: 500 }));
  const lastRun = '[aria-label="Runs of this model"] > :nth-child(200)';
  const value = await secondsUntil(app.page, `body:has([data-editor]) ${lastRun}`, () =>
    app.menu('File', 'Open Project…'),
  );
  return [{ name: 'Open a project of 200 runs', value, unit: 's', limit: 1 }];
}

export async function largeRun(app: AppDriver, folder: string): Promise<Figure[]> {
  const { page } = app;
  await app.answerDialogs(await writeProject(folder, 'Large run', { runs: 1, stations: 2000, samples: 10_000 }));
  await app.menu('File', 'Open Project…');
  await page.getByRole('heading', { name: 'Large run' }).waitFor();
  await app.settle();
  const opening = await secondsUntil(page, DRAWN_PLOT, () => app.menu('View', 'Results'));

  await page.getByRole('button', { name: 'Seismograms', exact: true }).click();
  await page.getByRole('button', { name: 'Gather', exact: true }).click();
  const plot = page.locator(DRAWN_PLOT);
  await plot.hover();
  await page.mouse.wheel(0, -400);
  await app.settle();
  const { x = 0, y = 0, width = 0, height = 0 } = (await plot.boundingBox()) ?? {};
  await page.mouse.down();
  const gaps = await frameGaps(page, async () => {
    for (let move = 0; move < PAN_MOVES; move++) {
      await page.mouse.move(x + width * (0.5 + 0.3 * Math.sin(move / 10)), y + height / 2);
    }
  });
  await page.mouse.up();
  await page.getByRole('button', { name: 'Traces', exact: true }).click();
  await page.getByRole('button', { name: 'Both', exact: true }).click();
  return [
    { name: 'Open a run of 2,000 stations and 10,000 samples', value: opening, unit: 's', limit: 2 },
    { name: 'Pan its gather: median frame', value: median(gaps), unit: 'ms' },
    { name: 'Pan its gather: longest frame', value: Math.max(...gaps), unit: 'ms', limit: 100 },
  ];
}
