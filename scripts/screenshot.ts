// Takes a picture of every screen in both themes. `npm run screenshot -- [FOLDER] [--example NAME] [--size 1280x720]
// [--only PATTERN] [--slow] [--real-gpu]`. `--slow` adds the solves, the lab and the benchmark. The app's Sandbox is kept in
// the folder, so the example is run only the first time.
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Locator } from '@playwright/test';
import { AppDriver } from './app/driver.ts';
import { ROOT } from './toolchain/system.ts';

const { values, positionals } = parseArgs({
  options: {
    example: { type: 'string', default: 'first-light' },
    size: { type: 'string', default: '1280x720' },
    only: { type: 'string', default: '' },
    slow: { type: 'boolean' },
    'real-gpu': { type: 'boolean' },
  },
  allowPositionals: true,
});
const folder = resolve(positionals[0] ?? join(ROOT, 'lobatto-runs', 'screenshots'));
const [width, height] = values.size.split('x').map(Number);

const app = await AppDriver.launch(join(folder, `home-${values.example}`), {
  args: [`--example=${values.example}`],
  size: [width, height],
  realGpu: values['real-gpu'],
});
const { page } = app;
page.setDefaultTimeout(120_000);

function button(name: string): Locator {
  return page.getByRole('button', { name, exact: true });
}

/** `show` brings up the screen, whether or not `--only` wants its picture. */
async function shoot(name: string, show: () => Promise<unknown>): Promise<void> {
  await show();
  if (!new RegExp(values.only).test(name)) return;
  await page.mouse.move(0, 0);
  for (const theme of ['light', 'dark'] as const) {
    await app.changeSettings({ theme });
    await app.settle();
    await page.screenshot({ path: join(folder, `${name}-${theme}.png`) });
  }
  console.log(name);
}

async function shootDialog(name: string, ...menu: string[]): Promise<void> {
  await shoot(name, () => app.menu(...menu));
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  await page.locator('dialog').waitFor({ state: 'detached' });
}

async function editor(): Promise<void> {
  await app.menu('View', 'Model');
  const forms = page.getByRole('tabpanel', { name: 'Model' }).getByRole('tablist').first().getByRole('tab');
  await forms.first().waitFor();
  for (const form of await forms.all()) {
    const [word] = (await form.innerText()).toLowerCase().split(/\W/);
    await shoot(`model-${word}`, () => form.click());
  }
}

async function results(): Promise<void> {
  await app.menu('View', 'Results');
  await app.settle();
  if (!(await page.getByRole('group', { name: 'This run' }).getByText('Done').isVisible())) {
    await shoot('results-before', () => app.settle());
    await app.menu('Run', 'Run Model');
    await page.waitForFunction(() => (document.querySelector('progress')?.position ?? 0) > 0.4, null, { timeout: 0 });
    // A view that is following a run never comes to rest.
    await shoot('running', () => app.menu('Run', 'Pause or Resume'));
    await app.waitForRun('Paused');
    await app.menu('Run', 'Pause or Resume');
    await app.waitForRun('Done', 0);
  }
  await shoot('results', () => button('Both').click());
  await shoot('wavefield', () => button('3-D').click());
  await button('Seismograms').click();
  for (const view of ['Section', 'Gather', 'Spectra', 'Response', 'Traces']) {
    await shoot(`seismograms-${view.toLowerCase()}`, () => button(view).click());
  }
  await button('Both').click();
}

async function sweep(): Promise<void> {
  await shootDialog('slurm', 'File', 'Export Sweep for Slurm…');
  await app.menu('Run', 'Run Sweep');
  const rows = page.getByRole('grid', { name: 'Runs of the sweep' }).getByRole('row');
  await rows.last().waitFor();
  await app.waitForRun('Done', 0);
  await shoot('sweep', () => rows.last().click());
}

async function solves(): Promise<void> {
  for (const [name, question] of Object.entries({ static: 'Permanent displacement', harmonic: 'Steady response' })) {
    await app.menu('View', 'Model');
    await button('Solve for').click();
    await shoot(`${name}-question`, () => page.getByRole('menuitem', { name: `${question}…` }).click());
    await button('Solve').click();
    await button('Export all…').click({ trial: true, timeout: 0 });
    await shoot(name, () => app.settle());
  }
}

async function lab(): Promise<void> {
  await page.getByRole('tab', { name: 'Precision', exact: true }).click();
  await button('Compare modes').click();
  await shoot('precision', () => page.getByRole('table', { name: 'Modes' }).waitFor({ timeout: 0 }));
  await app.menu('Run', 'Benchmark…');
  await button('Measure').click();
  await shoot('benchmark', () => page.getByRole('table', { name: 'Whole steps' }).waitFor({ timeout: 0 }));
  await page.keyboard.press('Escape');
}

try {
  await page.getByRole('region', { name: 'Plan' }).waitFor();
  await editor();
  await results();
  await shoot('runs', () => app.menu('View', 'Runs'));
  await shootDialog('export', 'File', 'Export Traces…');
  if (await button('Run the sweep').isVisible()) await sweep();
  if (values.slow) {
    await solves();
    await lab();
  }
  await shootDialog('history', 'Model', 'History…');
  await shootDialog('examples', 'Model', 'Add an Example…');
  await shootDialog('settings', 'File', 'Settings…');
  await shoot('start', () => app.menu('File', 'Close Project'));
  console.log([...app.errors, `The pictures are in ${folder}.`].join('\n'));
} finally {
  await app.quit();
}
