import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { AppDriver } from '../../scripts/app/driver.ts';
import { ROOT } from '../../scripts/toolchain/system.ts';
import {
  button,
  colours,
  ENDLESS_MODEL,
  expect,
  exported,
  field,
  options,
  SMALL_MODEL,
  tab,
  test,
} from './fixtures.ts';

const rows = ({ page }: AppDriver) => page.getByRole('grid', { name: 'Runs of the sweep' }).locator('tbody tr');
const header = ({ page }: AppDriver) => page.getByRole('group', { name: 'This run' });

async function choose({ page }: AppDriver, item: string) {
  await button(page, 'Run the sweep').click();
  await page.getByRole('menuitem', { name: item }).click();
}

test('a sweep is made in the editor, and gives the same results here and through a Slurm folder', async ({
  launch,
  file,
}, testInfo) => {
  const app = await launch({ args: [file('small.yaml', SMALL_MODEL)] });
  const { page } = app;
  const picture = async (name: string) => (await app.settle(), page.screenshot({ path: testInfo.outputPath(name) }));
  const exportResults = (folder: string) => {
    mkdirSync(file(folder));
    return exported(app, file(folder), () => button(page, 'Export results…').click());
  };

  await test.step('every run is checked as it is typed', async () => {
    await tab(page, 'Sweep').click();
    await button(page, 'Add parameter').click();
    await expect(page.getByRole('combobox', { name: 'Path of the parameter' })).toHaveValue('layers.Cover.vs');
    await field(page, 'Count').fill('2');
    await button(page, 'Add shots').click();
    await field(page, 'Shots').fill('3');
    await field(page, 'Range to').fill('9000');
    await expect(page.getByRole('region', { name: '1. Parameter' }).getByRole('alert')).toContainText('In run 4');
    await field(page, 'Range to').fill('2200');
    await expect(page.getByRole('status', { name: 'Cost of the sweep' })).toContainText('6 runs on 2 meshes');
    await picture('editor.png');
  });

  await choose(app, 'Run it here');
  await expect(header(app)).toContainText('6 done', { timeout: 120_000 });
  await expect(options(page, 'Runs of this model')).toHaveText([/Run 1 \(sweep of 6\)/]);
  await page.getByRole('combobox', { name: 'Station' }).selectOption('XX.L03');
  await rows(app).nth(4).click();
  await picture('sweep.png');
  for (const name of [/XX.L03. 6 runs/, /Peak velocity. Over 6 runs/]) {
    const { red, blue } = await colours(app, page.getByRole('img', { name }));
    expect(Math.min(red, blue)).toBeGreaterThan(0);
  }
  const here = await exportResults('here');
  const [, peak] = /^5,XX,L03,velocity,horizontal,m\/s,(.*)$/m.exec(
    readFileSync(join(here, 'peaks-by-run.csv'), 'utf8'),
  )!;
  const cells = await rows(app).nth(4).locator('td').allInnerTexts();
  expect(cells.slice(1, 4)).toEqual(['5', '2200', '2']);
  expect(Number(cells[6].replace('−', '-'))).toBe(Number(Number(peak).toPrecision(3)));

  await test.step('a member is an ordinary run, which took over the set-up of the one before', async () => {
    await rows(app).nth(4).dblclick();
    await expect(header(app)).toContainText('Run 6 (layers[0].vs = 2200, shot 2)');
    const { value } = (await page.evaluate('bridge.calls.runDetails(6)')) as { value: { record: object } };
    expect(value.record).toMatchObject({ reusedSetup: true });
    await picture('member.png');
    await button(page, '‹ Sweep').click();
    await expect(rows(app).nth(4)).toHaveAttribute('aria-selected', 'true');
  });

  mkdirSync(file('cluster'));
  const folder = await exported(app, file('cluster'), async () => {
    await choose(app, 'Export for Slurm…');
    await field(page, 'Partition').fill('gpu; touch pwned');
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Partition: Use letters');
    await field(page, 'Partition').fill('gpu');
    await expect(field(page, 'Time limit')).toHaveAttribute('placeholder', '00:10:00');
    await picture('slurm.png');
    await button(page, 'Choose a folder…').click();
  });
  expect(readFileSync(join(folder, 'job.sh'), 'utf8')).toMatch(/--array=1-6\n#SBATCH --partition=gpu\n/);
  const command = [
    join(ROOT, 'scripts', 'launch.js'),
    'lobatto',
    'sweep',
    folder,
    '--backend=cpu',
    '--precision=single',
  ];
  // Any Slurm that the machine has is kept out of it.
  const env = { ...process.env, PATH: dirname(process.execPath) };
  const lobatto = (...args: string[]) => execFileSync(process.execPath, [...command, ...args], { stdio: 'pipe', env });

  await test.step('a folder that is imported again brings what has been done since', async () => {
    lobatto('--task', '2');
    await app.answerDialogs(folder);
    await app.menu('File', 'Import Sweep Folder…');
    await expect(header(app)).toContainText('1 done, 5 to run');
    await picture('imported.png');
    lobatto();
    await app.drop(folder);
    await expect(page.getByText(/Imported 5 runs/)).toBeVisible();
    await expect(options(page, 'Runs of this model')).toHaveText([/Run 8 \(sweep of 6\)/, /Run 1 /]);
  });

  const there = await exportResults('there');
  const names = readdirSync(here).filter((name) => name !== 'runs.csv');
  expect(names).toEqual(expect.arrayContaining(['peaks.csv', 'survey-1.segy', 'survey-2.segy']));
  for (const other of [there, folder])
    for (const name of names)
      expect(readFileSync(join(other, name)).equals(readFileSync(join(here, name))), name).toBe(true);
});

test('a sweep is stopped, taken up again and deleted as one', async ({ launch, file }, testInfo) => {
  const model = `${ENDLESS_MODEL}sweep: [{ parameter: duration, values: [2, 3000, 3] }]\n`;
  const app = await launch({ args: [file('endless.yaml', model)] });
  const { page } = app;
  await choose(app, 'Run it here');
  await expect(rows(app)).toHaveText([/^\s*1/, /Running/, /Queued/], { timeout: 60_000 });
  await button(page, 'Stop the sweep').click();
  await expect(header(app)).toContainText('1 done, 2 cancelled', { timeout: 60_000 });
  await button(page, 'Run the rest').click();
  await button(page, 'Cancel run 3').click();
  await expect(rows(app)).toHaveText([/^\s*1/, /Cancelled/, /^\s*3/], { timeout: 60_000 });
  await tab(page, 'Runs').click();
  await expect(page.getByRole('grid', { name: 'All runs' }).getByRole('row')).toHaveCount(5);
  await page.screenshot({ path: testInfo.outputPath('runs.png') });
  await app.menu('Run', 'Delete Run');
  await expect(page.getByText('Nothing has been run')).toBeVisible();
  await button(page.getByRole('status').filter({ hasText: 'Deleted run 1' }), 'Undo').click();
  await expect(page.getByRole('grid', { name: 'All runs' }).getByRole('row')).toHaveCount(5);
});
