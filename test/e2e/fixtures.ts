import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AppDriver, type LaunchOptions } from '../../scripts/app/driver.ts';

export { expect };

/** 75 elements and 200 steps: about a second on the CPU. */
export const SMALL_MODEL = `# A comment that must survive.
lobatto: 1
name: Small
domain: { x: [-2000, 2000], y: [-2000, 2000], depth: 2000 }
frequency: 1.5
duration: 3
accuracy: draft
boundaries: { sides: stacey, bottom: stacey }
layers:
  - { name: Cover, thickness: 700, vp: 3600, vs: 2000, rho: 2300 }
  - { name: Rock, vp: 4500, vs: 2600, rho: 2600 }
sources:
  - at: { x: -500, y: 0, depth: 1000 }
    mechanism: { strike: 30, dip: 60, rake: 70, magnitude: 4 }
receivers:
  - { name: L, line: { from: { x: 0, y: 0 }, to: { x: 1500, y: 500 }, count: 4 } }
`;

/** Lasts longer than any test, so it is always caught under way. */
export const ENDLESS_MODEL = SMALL_MODEL.replace('duration: 3', 'duration: 3000');

interface Fixtures {
  /** A path in this test's own folder. Given content, it writes the file too. */
  file: (name: string, content?: string | Uint8Array) => string;
  /** Starts the app. Every launch in one test has the same settings and Sandbox. */
  launch: (options?: LaunchOptions) => Promise<AppDriver>;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  file: async ({}, use, testInfo) => {
    await use((name, content) => {
      const path = join(testInfo.outputDir, 'my files', name);
      mkdirSync(dirname(path), { recursive: true });
      if (content !== undefined) writeFileSync(path, content);
      return path;
    });
  },
  launch: async ({ file }, use, testInfo) => {
    const apps: AppDriver[] = [];
    await use(async (options) => {
      const app = await AppDriver.launch(file('home'), options);
      app.page.setDefaultTimeout(60_000);
      apps.push(app);
      return app;
    });
    for (const app of apps) {
      if (testInfo.errors.length > 0 && !app.page.isClosed()) {
        await app.page.screenshot({ path: testInfo.outputPath('failure.png') });
      }
      await app.quit();
    }
    expect(apps.flatMap(({ errors }) => errors)).toEqual([]);
  },
});

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });
export const tab = (page: Page, name: string) => page.getByRole('tab', { name, exact: true });
export const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });
export const options = (page: Page, list: string) =>
  page.getByRole('listbox', { name: list, exact: true }).getByRole('option');
export const modelTitle = (page: Page) => page.getByRole('heading', { level: 1 });

/** Presses Run, and waits until that run is on show with this status. */
export async function run(app: AppDriver, number: number, status = 'Done') {
  await button(app.page, 'Run').click();
  await app.page.getByRole('heading', { name: `Run ${number}`, exact: true }).waitFor();
  await app.waitForRun(status);
}

/** Does something that exports, answering its dialog with `place`, and gives the path that the app says it saved. */
export async function exported(app: AppDriver, place: string, act: () => Promise<unknown>) {
  await app.answerDialogs(place);
  await act();
  const notice = app.page.getByRole('status').filter({ hasText: `Saved ${place}` });
  const path = (await notice.getByRole('paragraph').innerText()).replace('Saved ', '').trim();
  await button(notice, 'Dismiss').click();
  return path;
}

/** Exports the run on show in both text formats, into a new folder within `parent`. */
export function exportRun(app: AppDriver, parent: string) {
  mkdirSync(parent, { recursive: true });
  return exported(app, parent, async () => {
    await button(app.page, 'Export traces…').click();
    const dialog = app.page.getByRole('dialog', { name: /Export the traces/ });
    await dialog.getByRole('checkbox', { name: 'SPECFEM3D text' }).check();
    await button(dialog, 'Choose a folder…').click();
  });
}

export function readRecord(folder: string) {
  return JSON.parse(readFileSync(join(folder, 'run.json'), 'utf8'));
}

/** The columns of a table of numbers under one line of headings. */
export function readColumns(path: string) {
  const rows = readFileSync(path, 'utf8').trim().split('\n').slice(1);
  const table = rows.map((row) => row.split(',').map(Number));
  return table[0].map((_, column) => table.map((row) => row[column]));
}

/** What is really on the screen, as the shares of an element's pixels that are clearly red, blue or dark. */
export async function colours(app: AppDriver, element: Locator) {
  const png = (await element.screenshot()).toString('base64');
  return app.electron.evaluate(({ nativeImage }, data) => {
    const pixels = nativeImage.createFromDataURL(`data:image/png;base64,${data}`).toBitmap();
    const shares = { red: 0, blue: 0, dark: 0 };
    for (let at = 0; at < pixels.length; at += 4) {
      const [blue, green, red] = [pixels[at], pixels[at + 1], pixels[at + 2]];
      if (red > blue + 50) shares.red += 4 / pixels.length;
      if (blue > red + 50) shares.blue += 4 / pixels.length;
      if (red + green + blue < 200) shares.dark += 4 / pixels.length;
    }
    return shares;
  }, png);
}
