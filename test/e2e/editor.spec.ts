import type { Page } from '@playwright/test';
import { parse } from 'yaml';
import { gmshBox } from '../../scripts/gmsh-box.ts';
import { button, colours, expect, field, options, SMALL_MODEL, tab, test } from './fixtures.ts';

const radio = (page: Page, name: string) => page.getByRole('radio', { name, exact: true });
const select = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true });
const yamlView = (page: Page) => field(page, 'Model as YAML');
const plan = (page: Page) => page.getByRole('region', { name: 'Plan' });

async function modelIn(page: Page) {
  await tab(page, 'YAML').click();
  return parse(await yamlView(page).inputValue());
}

/** Finds where a point of the ground is on the screen, from the map's own readout at two places. */
async function mapScale(page: Page) {
  await tab(page, 'Map').click();
  const box = await page.getByRole('application', { name: /^Map/ }).boundingBox();
  const probes = [];
  for (const [left, top] of [
    [box.x + 60, box.y + 20],
    [box.x + box.width - 20, box.y + box.height - 40],
  ]) {
    await page.mouse.move(left, top);
    const readout = await page.getByRole('toolbar', { name: 'Map tools' }).innerText();
    const [x, y] = readout.replaceAll('−', '-').match(/-?\d+/g).map(Number);
    probes.push({ left, top, x, y });
  }
  const [a, b] = probes;
  return (x: number, y: number): [number, number] => [
    a.left + ((x - a.x) * (b.left - a.left)) / (b.x - a.x),
    a.top + ((y - a.y) * (b.top - a.top)) / (b.y - a.y),
  ];
}

async function drag(page: Page, from: [number, number], to: [number, number]) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

/** Within a few pixels of the map. */
const near = (metres: number) => expect.closeTo(metres, -2);

test('the form and the text stay in step through slips, errors and undo', async ({ launch, file }) => {
  const app = await launch({ args: [file('small.yaml', SMALL_MODEL)], settings: { runGigabytes: 0.1 } });
  const { page } = app;
  await tab(page, 'YAML').click();
  const duration = field(page, 'Duration (s)');

  await test.step('a half-typed number changes nothing', async () => {
    await duration.fill('');
    await duration.pressSequentially('12e');
    await expect(duration).toHaveValue('12e');
    await duration.blur();
    await expect(duration).toHaveValue('3');
    await duration.fill('2,5');
    await expect(page.getByRole('alert')).toContainText('Use a point for decimals');
    await duration.press('Escape');
    await expect(yamlView(page)).toHaveValue(SMALL_MODEL);
    await expect(button(page, 'Undo')).toBeDisabled();
  });

  await test.step('typing in one field is one step, from the keys or the menu', async () => {
    await duration.fill('');
    await duration.pressSequentially('4.25');
    await expect(yamlView(page)).toHaveValue(SMALL_MODEL.replace('duration: 3', 'duration: 4.25'));
    await duration.press('ControlOrMeta+z');
    await expect(duration).toHaveValue('3');
    await app.menu('Edit', 'Redo');
    await expect(duration).toHaveValue('4.25');
  });

  await test.step('an error shows beside its field, and the list leads to it', async () => {
    await yamlView(page).fill(SMALL_MODEL.replace('vs: 2600', 'vs: 4400'));
    await expect(plan(page)).toContainText('too high');
    await tab(page, 'Map').click();
    await page.getByRole('region', { name: 'Problems' }).getByText('1 error').click();
    await page.getByRole('button', { name: /layers\[1\]\.vs/ }).click();
    const vs = field(page, 'Layer 2 vs (m/s)');
    await expect(vs).toBeFocused();
    await expect(vs).toHaveAttribute('aria-invalid', 'true');
    await expect(page.getByRole('table', { name: 'Layers' }).getByRole('alert')).toContainText('too high');
    await page.keyboard.type('2500');
    await expect(page.getByRole('alert')).toHaveCount(0);
  });

  await test.step('broken YAML pauses the form, and loses nothing', async () => {
    await tab(page, 'YAML').click();
    await yamlView(page).fill(`${await yamlView(page).inputValue()}mesh: {`);
    await expect(field(page, 'Layer 2 vs (m/s)')).toBeDisabled();
    await yamlView(page).pressSequentially(' degree: 5 }');
    await tab(page, 'Mesh and time').click();
    await expect(field(page, 'Degree')).toHaveValue('5');
    await field(page, 'Degree').fill('');
    await expect(yamlView(page)).toHaveValue(SMALL_MODEL.replace('vs: 2600', 'vs: 2500'));
  });

  await test.step('the Plan offers the frequency that fits', async () => {
    await tab(page, 'General').click();
    await expect(plan(page)).not.toContainText('—');
    await field(page, 'Frequency (Hz)').fill('20');
    const offer = plan(page).getByRole('button', { name: /^Use .* Hz/ });
    const [fitting] = (await offer.innerText()).match(/[\d.]+/);
    await offer.click();
    await expect(field(page, 'Frequency (Hz)')).toHaveValue(fitting);
    await expect(plan(page)).not.toContainText('Does not fit');
    await button(page, 'Undo').click();
    await expect(field(page, 'Frequency (Hz)')).toHaveValue('20');
  });
});

test('ground and sources are built without touching the text', async ({ launch, file }) => {
  const app = await launch({ args: [file('small.yaml', SMALL_MODEL)], settings: { theme: 'light' } });
  const { page } = app;

  await tab(page, 'Ground').click();
  await button(page, 'Add layer').click();
  await field(page, 'Layer 1 vs (m/s)').fill('1900');
  await button(page, 'Move layer down').click();
  await app.answerDialogs(file('dem.xyz', '-2000 -2000 0\n2000 -2000 40\n-2000 2000 0\n2000 2000 80\n'));
  await page.getByRole('radiogroup', { name: 'Surface' }).getByRole('radio', { name: 'Grid…' }).click();
  await expect(page.getByText(/2 × 2 heights.*z 0 to 80 m/)).toBeVisible();

  await tab(page, 'Sources').click();
  const kind = select(page, 'Source given as');
  await field(page, 'Width σ (s)').fill('0.4');
  await kind.selectOption('Tensor');
  await expect(page.getByRole('figure')).toContainText('Mw 4.00');
  await kind.selectOption('Double couple');
  await button(page, 'Duplicate source').click();
  await kind.selectOption('Tensor');
  const ball = page.getByRole('img', { name: 'Beachball' });
  for (const key of ['xy', 'xz', 'yz']) await field(page, `Moment ${key} (N·m)`).fill('');
  for (const key of ['xx', 'yy', 'zz']) await field(page, `Moment ${key} (N·m)`).fill('-1e15');
  expect((await colours(app, ball)).red).toBeLessThan(0.01);
  for (const key of ['xx', 'yy', 'zz']) await field(page, `Moment ${key} (N·m)`).fill('1e15');
  expect((await colours(app, ball)).red).toBeGreaterThan(0.6);

  const { layers, terrain, sources } = await modelIn(page);
  expect(layers.map(({ vs }) => vs)).toEqual([2000, 1900, 2600]);
  expect(terrain).toEqual({ file: 'dem.xyz' });
  expect(sources[0].mechanism).toEqual({ strike: 30, dip: 60, rake: 70, moment: 1.2589e15 });
  expect(sources[1]).toMatchObject({
    tensor: { xx: 1e15, yy: 1e15, zz: 1e15 },
    pulse: { shape: 'gaussian', sigma: 0.4 },
  });
  await expect(plan(page)).not.toContainText('error');
});

test('receivers are drawn and dragged on the map, and pasted by the thousand', async ({ launch, file }) => {
  const { page } = await launch({ args: [file('small.yaml', SMALL_MODEL)] });
  const at = await mapScale(page);

  await drag(page, at(-500, 0), at(-1000, 1000));
  await expect(field(page, 'Position y (m)')).not.toHaveValue('0');
  await drag(page, at(1500, 500), at(2150, -500));
  await expect(page.getByRole('alert')).toContainText('outside');
  await button(page, 'Undo').click();
  await expect(field(page, 'To x (m)')).toHaveValue('1500');
  await button(page, 'Draw a line of stations').click();
  await drag(page, at(-1500, -1500), at(1000, -1000));
  const { sources, receivers } = await modelIn(page);
  expect(sources[0].at).toEqual({ x: near(-1000), y: near(1000), depth: 1000 });
  expect(receivers[1].line).toMatchObject({
    from: { x: near(-1500), y: near(-1500) },
    to: { x: near(1000), y: near(-1000) },
  });
  await button(page, 'Undo').click();
  await expect(options(page, 'Receivers')).toHaveCount(1);

  await tab(page, 'Map').click();
  await button(page, 'Paste a table…').click();
  await field(page, 'Station table').fill('Name;East;North\nA;1,5;oops');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(/Line 2.*oops/);
  const rows = Array.from({ length: 2000 }, (_, index) => `P${index};${index - 1000},5;-700`);
  await field(page, 'Station table').evaluate(
    (area: HTMLTextAreaElement, text) => {
      area.value = text;
      area.dispatchEvent(new Event('input', { bubbles: true }));
    },
    ['Name;East;North', ...rows].join('\n'),
  );
  await button(page, 'Add 2,000 stations').click();
  await expect(page.getByText('2,004 stations')).toBeVisible();
  expect(await options(page, 'Receivers').count()).toBeLessThan(40);
  await page.getByRole('listbox', { name: 'Receivers' }).press('End');
  await expect(field(page, 'Position x (m)')).toHaveValue('999.5');
  await page.getByRole('searchbox', { name: 'Find receivers' }).fill('p199');
  await button(page, 'Remove these 11').click();
  await expect(page.getByText('1,993 stations')).toBeVisible();
});

test('a real place is described without touching the text', async ({ launch, file }) => {
  const app = await launch({ args: [file('small.yaml', SMALL_MODEL)] });
  const { page } = app;
  await radio(page, 'Degrees').click();

  await tab(page, 'Ground').click();
  await field(page, 'Quality Qs').fill('25');
  await expect(page.getByRole('img', { name: 'The fit to Q against frequency' })).toContainText(
    /Q of 25.*within [\d.]+ %/,
  );
  await radio(page, 'Thomsen').click();
  await field(page, 'Axis tilt (°)').fill('30');
  await page.getByRole('checkbox', { name: /^Random/ }).check();
  await field(page, 'Deviation (%)').fill('3');
  await page.getByRole('checkbox', { name: /^Water over/ }).check();
  await field(page, 'Sea Level (m)').fill('400');

  await tab(page, 'Bodies').click();
  await button(page, 'Add body').click();
  await select(page, 'Shape').selectOption('Ellipsoid');
  await app.answerDialogs(file('crust.csv', 'x,y,depth,vp,vs,rho\n0,0,0,3000,1600,2200\n0,0,9000,5000,2800,2600\n'));
  await button(page, 'Add gridded model').click();
  await expect(page.getByText('1 × 1 × 2 nodes')).toBeVisible();
  await select(page, 'Values from').selectOption('crust');

  await tab(page, 'Sources').click();
  await select(page, 'Source given as').selectOption('Finite fault');
  await select(page, 'Size given as').selectOption('Slip');
  await tab(page, 'Receivers').click();
  await button(page, 'Add fibre').click();
  await button(page, 'Add corner').click();
  await field(page, 'Corner 3 depth (m)').fill('500');

  await tab(page, 'Mesh and time').click();
  await button(page, 'Check the mesh').click();
  await expect(page.getByRole('table', { name: 'Worst elements' })).toContainText(
    /Limits the step.*ms.*x = .*Scaled Jacobian/s,
  );
  await expect(plan(page)).not.toContainText('error');
  // Magnitude 4, on 700 by 350 m of the rock.
  const slip = 10 ** 15.1 / (700 * 350 * 2600 * 2600 ** 2);
  expect(await modelIn(page)).toMatchObject({
    domain: { latitude: expect.any(Array) },
    sea: { level: 400 },
    layers: [{ qs: 25, thomsen: { tilt: 30 }, heterogeneity: { sigma: 0.03 } }, {}],
    bodies: [{ ellipsoid: { at: { latitude: expect.any(Number) } }, volume: 'crust' }],
    sources: [{ fault: { strike: 30, dip: 60, slip: expect.closeTo(slip, 4) } }],
    receivers: [{}, { fibre: { path: [{}, {}, { depth: 500 }] } }],
  });
});

test('a mesh is imported, given a material and given up again', async ({ launch, file }) => {
  const app = await launch({ args: [file('small.yaml', SMALL_MODEL)] });
  const { page } = app;
  await tab(page, 'Mesh and time').click();
  await app.answerDialogs(
    file(
      'box.msh',
      gmshBox([6, 5, 4], ([a, b, c]) => [6000 * a - 3000, 5000 * b - 2500, 3000 * (c - 1)]),
    ),
  );
  await button(page, 'Import a mesh…').click();
  await expect(page.getByText('120 elements of 8 nodes')).toBeVisible();
  await button(page, 'Add 1').click();
  await field(page, 'Material vs (m/s)').fill('2200');
  await expect(plan(page)).not.toContainText('error');
  expect((await modelIn(page)).mesh).toMatchObject({ file: 'box.msh', groups: [{ group: 1, vs: 2200 }] });
  await button(page, 'Use an automatic mesh').click();
  expect(await modelIn(page)).toMatchObject({ domain: { x: [-3000, 3000], y: [-2500, 2500], depth: 3000 } });
  await expect(plan(page)).not.toContainText('error');
});

test('a run of hours is made quick with one click, which undo takes back', async ({ launch, file }) => {
  const app = await launch({ args: [file('fine.yaml', SMALL_MODEL.replace('frequency: 1.5', 'frequency: 30'))] });
  const frequency = field(app.page, 'Frequency (Hz)');
  await button(app.page, 'Make it quick').click();
  await expect(button(app.page, 'Make it quick')).toBeHidden();
  expect(Number(await frequency.inputValue())).toBeLessThan(30);
  await button(app.page, 'Undo').click();
  await expect(frequency).toHaveValue('30');
});
