import type { Page } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadInput } from '../../main/io/load-input.ts';
import { sampleDeck } from '../core/formats/specfem/sample-deck.ts';
import { button, expect, exported, modelTitle, options, SMALL_MODEL, test } from './fixtures.ts';

const frequency = (page: Page) => page.getByRole('textbox', { name: /^Frequency/ });

async function expectModels(page: Page, names: string[]) {
  await expect(options(page, 'Models')).toHaveCount(names.length);
  for (const [index, name] of names.entries())
    await expect(options(page, 'Models').nth(index)).toHaveAccessibleName(name);
}

test('managing saved models', async ({ launch, file }) => {
  let app = await launch({ args: [file('small.yaml', SMALL_MODEL)] });
  let { page } = app;
  const odd = '<b>Évora</b> "50%": a/b';

  await test.step('create, duplicate and rename', async () => {
    await expect(modelTitle(page)).toHaveText('Small');
    await button(page, 'Model actions').click();
    await page.getByRole('menuitem', { name: 'Duplicate' }).click();
    await expect(modelTitle(page)).toHaveText('Small copy');
    await app.menu('Model', 'Rename…');
    await page.getByRole('textbox', { name: 'New name' }).fill(odd);
    await page.keyboard.press('Enter');
    await frequency(page).fill('2.25');
    await app.menu('Model', 'New Model');
    await expectModels(page, ['Small', odd, 'Model 1']);
  });

  await test.step('each keeps its own edits, and the arrow keys go between them', async () => {
    await options(page, 'Models').first().click();
    await expect(frequency(page)).toHaveValue('1.5');
    await page.keyboard.press('ArrowDown');
    await expect(frequency(page)).toHaveValue('2.25');
  });

  await test.step('search in names and in texts', async () => {
    const search = page.getByRole('searchbox', { name: 'Search models' });
    await search.fill('évora');
    await expectModels(page, [odd]);
    await search.fill('basement');
    await expectModels(page, ['Model 1']);
    await search.fill('');
  });

  await test.step('delete, and undo', async () => {
    await app.menu('Model', 'Delete');
    await expectModels(page, ['Small', 'Model 1']);
    await button(page.getByRole('status'), 'Undo').click();
    await expectModels(page, ['Small', odd, 'Model 1']);
    await expect(frequency(page)).toHaveValue('2.25');
  });

  await test.step('restore a revision, and then the one that it replaced', async () => {
    for (const expected of ['1.5', '2.25']) {
      await app.menu('Model', 'History…');
      await options(page, 'Revisions').nth(1).click();
      await expect(page.getByRole('mark').last()).toHaveText(`frequency: ${expected}`);
      await button(page, 'Restore this revision').click();
      await expect(frequency(page)).toHaveValue(expected);
      await expect(page.getByRole('dialog')).toBeHidden();
    }
  });

  await test.step("the menu's undo reaches the editor", async () => {
    await frequency(page).fill('9');
    await app.menu('Edit', 'Undo');
    await expect(frequency(page)).toHaveValue('2.25');
  });

  await test.step('export as a model file', async () => {
    const path = await exported(app, file('out.yaml'), () => app.menu('File', 'Export Model File…'));
    expect((await loadInput(path)).model).toMatchObject({ name: odd, frequency: 2.25 });
    expect(readFileSync(path, 'utf8')).toContain('# A comment that must survive.');
  });

  await test.step('save as goes on in the copy, and leaves the original', async () => {
    await app.answerDialogs(file('Kept'));
    await app.menu('File', 'Save Project As…');
    await expect(page).toHaveTitle(/^Kept/);
    await options(page, 'Models').first().click();
    await expect(modelTitle(page)).toHaveText('Small');
    await page.keyboard.press('Delete');
    await expectModels(page, [odd, 'Model 1']);
    await app.quit();

    ({ page } = app = await launch());
    await expectModels(page, [odd, 'Model 1']);
    await app.menu('File', 'Close Project');
    await page.getByRole('button', { name: /^Sandbox/ }).click();
    await expectModels(page, ['Small', odd, 'Model 1']);
  });
});

test('importing and exporting, and files that are refused', async ({ launch, file }) => {
  const app = await launch({ args: ['--example'] });
  const { page } = app;
  await expect(modelTitle(page)).toHaveText('First light');

  await test.step('a model travels with the files that it names, wherever they were', async () => {
    const terrain = '-3000 -3000 0\n3000 -3000 40\n-3000 3000 80\n3000 3000 10\n';
    file('grids/dem.xyz', terrain);
    const original = file('models/hilly.yaml', `${SMALL_MODEL}terrain: { file: ../grids/dem.xyz }\n`);
    await app.answerDialogs(original);
    await app.answerQuestions(true);
    await app.menu('File', 'Import Model File…');
    await expect(modelTitle(page)).toHaveText('Small');
    const folder = await exported(app, file('grids'), () => app.menu('File', 'Export Model File…'));
    expect(readdirSync(folder).sort()).toEqual(['Small.yaml', 'dem.xyz']);
    expect((await loadInput(join(folder, 'Small.yaml'))).model).toEqual((await loadInput(original)).model);
  });

  await test.step('a SPECFEM3D folder becomes the model that the command line reads from it', async () => {
    for (const [name, content] of Object.entries(sampleDeck())) file(`my deck/${name}`, content);
    await app.answerDialogs(file('my deck'));
    await app.menu('File', 'Import SPECFEM3D Folder…');
    await expect(modelTitle(page)).toHaveText('my deck');
    const path = await exported(app, file('deck.yaml'), () => app.menu('File', 'Export Model File…'));
    expect((await loadInput(path)).model).toEqual((await loadInput(file('my deck'))).model);
  });

  await test.step('a model file with a fault is taken in to be mended', async () => {
    await app.drop(file('typo.yaml', SMALL_MODEL.replace('duration', 'durration')));
    await expect(page.getByRole('alert').filter({ hasText: /typo\.yaml:6.*durration/ })).toBeVisible();
    await expect(modelTitle(page)).toHaveText('typo');
    await expect(button(page, 'Run')).toBeDisabled();
  });

  await test.step('what is not ours is refused by name, and the project stays open', async () => {
    await app.drop(file('notes.lobatto', 'Dear diary, '.repeat(100)));
    await expect(page.getByRole('alert').filter({ hasText: /notes\.lobatto.*not a Lobatto project/ })).toBeVisible();
    await app.drop(file('package.json', '{ "name": "other" }'));
    await expect(page.getByRole('alert').filter({ hasText: 'package.json' })).toBeVisible();
    await expectModels(page, ['First light', 'Small', 'my deck', 'typo']);
  });
});
