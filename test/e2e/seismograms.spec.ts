import type { Locator, Page } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { misfit } from '../../core/signal/misfit.ts';
import type { AppDriver } from '../../scripts/app/driver.ts';
import {
  button,
  ENDLESS_MODEL,
  colours,
  expect,
  exported,
  field,
  readColumns,
  run,
  SMALL_MODEL,
  test,
} from './fixtures.ts';

const plotOf = (page: Page) => page.getByRole('application', { name: /^Seismogram plot/ });
const list = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true });

async function enter(input: Locator, text: string) {
  await input.fill(text);
  await input.press('Enter');
}

async function drawn(page: Page, name: RegExp) {
  await expect(plotOf(page)).toHaveAccessibleName(name);
  await expect(plotOf(page)).toHaveAttribute('aria-busy', 'false');
}

function save(app: AppDriver, entry: string, place: string) {
  return exported(app, place, async () => {
    await button(app.page, 'Export').click();
    await button(app.page, `${entry}…`).click();
  });
}

/** The canvas's clearly blue pixels within a band of its height, as fractions of its size from the top left. */
function bluePixels(page: Page, top = 0, bottom = 1) {
  return plotOf(page).evaluate(
    (canvas: HTMLCanvasElement, [from, to]) => {
      const { data, width, height } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
      const found: { x: number; y: number }[] = [];
      for (let n = 0; n < width * height; n++) {
        const y = Math.floor(n / width) / height;
        if (y >= from && y < to && data[4 * n + 2] > data[4 * n] + 80) found.push({ x: (n % width) / width, y });
      }
      return found;
    },
    [top, bottom],
  );
}

test('a run is studied, compared and exported', async ({ launch, file }) => {
  const wholeWave = SMALL_MODEL.replace('duration: 3', 'duration: 6');
  const app = await launch({ args: [file('small.yaml', wholeWave)], settings: { theme: 'light' } });
  const { page } = app;
  const plot = plotOf(page);
  await run(app, 1);
  const data = async (name: string) => readColumns(await save(app, 'Data (CSV)', file(name)));

  await test.step('the cursor and the 3-D timeline follow each other', async () => {
    const [readout, slider] = [page.getByRole('note', { name: 'Readout' }), page.getByRole('slider', { name: 'Time' })];
    const cursorX = async () => (await page.getByTestId('time-cursor').boundingBox())!.x;
    await slider.press('Home');
    await expect(readout).toHaveText(/^0\.[0-3]\d* s/);
    const start = await cursorX();
    await slider.press('End');
    await expect.poll(cursorX).toBeGreaterThan(start + 300);
    const [end, last] = [await cursorX(), Number(await slider.inputValue())];
    const frame = Math.round(last / 3);
    await page.mouse.click(start + ((end - start) * frame) / last, (await plot.boundingBox())!.y + 150);
    await expect(slider).toHaveValue(String(frame));
  });

  await button(page, 'Seismograms').click();
  await enter(list(page, 'Station'), 'l04');
  // From the source at (-500, 0) to the station at (1500, 500).
  await drawn(page, /XX\.L04 · 2\.062 km, azimuth 76°/);
  const recorded = await save(app, 'CSV files', file(''));
  const [time, east, north, up] = readColumns(join(recorded, 'XX.L04.csv'));

  await test.step('the line on the canvas is the trace, the right way up', async () => {
    await button(page, 'Options').click();
    await list(page, 'Amplitude').selectOption('Each to its peak');
    await page.keyboard.press('Escape');
    await drawn(page, /XX\.L04/);
    const pixels = await bluePixels(page, 0, 0.35);
    const [left, right] = [Math.min(...pixels.map(({ x }) => x)), Math.max(...pixels.map(({ x }) => x))];
    const timeOfExtreme = (sign: number) => {
      const extreme = Math.max(...pixels.map(({ y }) => -sign * y));
      const xs = pixels.filter(({ y }) => -sign * y === extreme).map(({ x }) => x);
      return (((xs[0] + xs.at(-1)!) / 2 - left) / (right - left)) * time.at(-1)!;
    };
    expect(timeOfExtreme(1)).toBeCloseTo(time[east.indexOf(Math.max(...east))], 1);
    expect(timeOfExtreme(-1)).toBeCloseTo(time[east.indexOf(Math.min(...east))], 1);
  });

  await test.step('rotation and integration', async () => {
    await list(page, 'Rotation').selectOption('R T Z');
    const [sine, cosine] = [4 / Math.sqrt(17), 1 / Math.sqrt(17)];
    const radial = east.map((value, n) => sine * value + cosine * north[n]);
    const transverse = east.map((value, n) => cosine * value - sine * north[n]);
    expect(misfit((await data('rotated.csv')).slice(1), [radial, transverse, up])).toBeLessThan(1e-7);

    await list(page, 'Quantity').selectOption('Displacement');
    await drawn(page, /Displacement derived from velocity/);
    let area = 0;
    const trapezoids = up.map((value, n) => (area += n && ((value + up[n - 1]) * time[1]) / 2));
    expect(misfit([(await data('displacement.csv'))[3]], [trapezoids])).toBeLessThan(2e-3);
    await list(page, 'Quantity').selectOption('Velocity');
    await list(page, 'Rotation').selectOption('E N Z');
  });

  await test.step('zoom and pan choose what is exported', async () => {
    const { x, y, width, height } = (await plot.boundingBox())!;
    await page.mouse.move(x + 0.6 * width, y + height / 2);
    await page.mouse.wheel(0, -600);
    await expect(button(page, 'Reset zoom')).toBeVisible();
    const [zoomed, , , zoomedUp] = await data('zoomed.csv');
    const first = time.findIndex((at) => Math.abs(at - zoomed[0]) < 1e-6);
    expect(zoomed.length).toBeLessThan(time.length / 2);
    expect(misfit([zoomedUp], [up.slice(first, first + zoomed.length)])).toBeLessThan(1e-7);

    await page.mouse.move(x + 0.3 * width, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + 0.7 * width, y + height / 2, { steps: 4 });
    await page.mouse.up();
    expect((await data('panned.csv'))[0][0]).toBeLessThan(zoomed[0] - 0.2);
    await plot.press('0');
    await expect(button(page, 'Reset zoom')).toBeHidden();
  });

  await test.step('a corner that cannot be is explained, and filters nothing', async () => {
    await enter(field(page, 'High corner (Hz)'), '5000');
    await expect(page.getByRole('alert')).toHaveText(/Not filtered.*Nyquist/);
    await drawn(page, /unfiltered/i);
    await page.getByRole('button', { name: /^Valid to/ }).click();
    await drawn(page, /low-pass/i);
    await enter(field(page, 'High corner (Hz)'), '');
  });

  await test.step('a section and a gather select stations', async () => {
    await button(page, 'Section').click();
    await drawn(page, /Up velocity\. Each scaled/);
    const { height } = (await plot.boundingBox())!;
    await plot.click({ position: { x: 300, y: height - 70 } });
    await expect(list(page, 'Station')).toHaveValue('XX.L01');
    await button(page, 'Gather').click();
    await expect
      .poll(async () => Math.min(...Object.values(await colours(app, plot)).slice(0, 2)))
      .toBeGreaterThan(0.02);
    for (let step = 0; step < 3; step++) await plot.press('ArrowUp');
    await expect(list(page, 'Station')).toHaveValue('XX.L04');
    const folder = await save(app, 'Data (CSV)', file(''));
    expect(readdirSync(folder)).toHaveLength(2);
    expect(misfit([readColumns(join(folder, 'Small-Z-velocity-gather.csv'))[4]], [up])).toBeLessThan(1e-7);
  });

  await test.step('spectra', async () => {
    await button(page, 'Spectra').click();
    const [frequency, , , amplitude] = await data('spectra.csv');
    const strongest = amplitude.indexOf(Math.max(...amplitude));
    const part = (wave: (angle: number) => number) =>
      up.reduce((sum, value, n) => sum + value * wave(2 * Math.PI * frequency[strongest] * time[n]) * time[1], 0);
    expect(amplitude[strongest] / Math.hypot(part(Math.cos), part(Math.sin))).toBeCloseTo(1, 1);

    await button(page, 'Response').click();
    const [, , , stiffest] = (await data('response.csv')).map(([shortest]) => shortest);
    const peakAcceleration = Math.max(...up.slice(1).map((value, n) => Math.abs(value - up[n]) / time[1]));
    expect(stiffest / peakAcceleration).toBeCloseTo(1, 1);
  });

  await test.step('figures, in the theme on show', async () => {
    const svg = readFileSync(await save(app, 'Figure (SVG)', file('response.svg')), 'utf8');
    for (const text of ['Period (s)', 'PSA, 5 % damping (m/s²)', 'RotD50', 'Not valid under'])
      expect(svg).toContain(text);
    await app.menu('View', 'Theme', 'Dark');
    await expect.poll(async () => (await colours(app, plot)).dark).toBeGreaterThan(0.8);
    const png = await app.electron.evaluate(
      ({ nativeImage }, path) => {
        const image = nativeImage.createFromPath(path);
        const blues = image.toBitmap().filter((_, n) => n % 4 === 0);
        return { ...image.getSize(), corner: blues[0], lit: blues.filter((blue) => blue > 200).length };
      },
      await save(app, 'Figure (PNG)', file('response.png')),
    );
    expect([png.width >= 3000, png.corner < 50, png.lit > 10_000]).toEqual([true, true, true]);
  });

  await test.step('one click reruns finer, and gives the misfit of the exported traces', async () => {
    await button(page, 'Traces').click();
    await button(page, 'Rerun finer and compare').click();
    await page.getByRole('heading', { name: 'Run 2 (finer than 1)' }).waitFor();
    await app.waitForRun('Done');
    await enter(list(page, 'Station'), 'L04');
    await drawn(page, /XX\.L04.*Run 2/);
    const folder = await save(app, 'Data (CSV)', file(''));
    const [, ...overlay] = readColumns(join(folder, 'Small-XX.L04-velocity-traces-overlay.csv'));
    expect(misfit(overlay, [east, north, up])).toBeLessThan(1e-7);

    const [, ...columns] = readColumns(join(folder, 'Small-XX.L04-velocity-traces.csv'));
    const [finer, difference] = [columns.slice(0, 3), columns.slice(3)];
    const expected =
      100 *
      misfit(
        finer,
        finer.map((values, c) => values.map((value, n) => value - difference[c][n])),
      );
    expect(expected).toBeLessThan(20);
    const shown = page.getByRole('group', { name: 'Misfit' }).getByRole('strong');
    await expect.poll(async () => parseFloat(await shown.innerText()) / expected).toBeCloseTo(1, 1);
    await expect(page.getByRole('group', { name: 'Misfit' })).toContainText('median of 4');
  });
});

test('traces grow while a run goes on', async ({ launch, file }) => {
  const app = await launch({ args: [file('long.yaml', ENDLESS_MODEL)], settings: { theme: 'light' } });
  await button(app.page, 'Run').click();
  await button(app.page, 'Seismograms').click();
  await drawn(app.page, /XX\.L01/);
  const reach = async () => Math.max(0, ...(await bluePixels(app.page)).map(({ x }) => x));
  await expect.poll(reach).toBeGreaterThan(0);
  const early = await reach();
  expect(early).toBeLessThan(0.8);
  await expect.poll(reach, { timeout: 60_000 }).toBeGreaterThan(early + 0.01);
});

test('a run with no receivers says so', async ({ launch, file }) => {
  const app = await launch({ args: [file('bare.yaml', SMALL_MODEL.replace(/receivers:.*/s, ''))] });
  await run(app, 1);
  await expect(app.page.getByRole('heading', { name: 'This run has no receivers' })).toBeVisible();
});

const SHORE_MODEL = `lobatto: 1
name: Shot
domain: { x: [-1500, 1500], y: [-1500, 1500], depth: 2000 }
terrain: -600
sea: { level: 0 }
frequency: 1.5
duration: 5
accuracy: draft
boundaries: { sides: stacey, bottom: stacey }
layers: [{ vp: 3600, vs: 2000, rho: 2300 }]
sources: [{ at: { x: -500, y: 0, z: -300 }, pressure: 1.0e6 }]
receivers:
  - { name: H, at: { x: 500, y: 0, z: -300 }, record: [pressure] }
  - { name: W, at: { x: 500, y: 200, depth: 100 }, record: [velocity, strain, rotation] }
  - { name: F, fibre: { path: [{ x: -500, y: 400 }, { x: 1000, y: 400 }], spacing: 50, gauge: 100 } }
`;

test('hydrophones, strain and a fibre are shown in their own units, and exported as shown', async ({
  launch,
  file,
}) => {
  const app = await launch({ args: [file('shot.yaml', SHORE_MODEL)], settings: { theme: 'light' } });
  const { page } = app;
  await run(app, 1);
  await button(page, 'Seismograms').click();
  const shown = async (quantity: string, station: RegExp) => {
    await list(page, 'Quantity').selectOption({ label: quantity });
    await drawn(page, station);
    expect((await colours(app, plotOf(page))).blue).toBeGreaterThan(0.001);
    const path = await save(app, 'Data (CSV)', file(`${quantity}.csv`));
    return { heading: readFileSync(path, 'utf8').split('\n')[0], columns: readColumns(path) };
  };

  const pressure = await shown('Pressure', /XX\.H/);
  expect(pressure.heading).toContain('Pa');
  // 1 MPa at a metre is 1 kPa at a kilometre, give or take the echoes from the surface and the floor.
  const peak = Math.max(...pressure.columns[1].map(Math.abs));
  expect(peak).toBeGreaterThan(300);
  expect(peak).toBeLessThan(3000);
  expect((await shown('Strain', /XX\.W/)).columns).toHaveLength(1 + 6);
  expect((await shown('Strain rate', /XX\.F/)).heading).toContain('1/s');
});

test('the export dialog writes every format, as chosen, and says what one cannot hold', async ({ launch, file }) => {
  const app = await launch({ args: [file('small.yaml', SMALL_MODEL)] });
  const { page } = app;
  await field(page, 'Origin time (UTC)').fill('2003-12-26 01:56:52');
  await field(page, 'Origin time (UTC)').blur();
  await run(app, 1);
  await button(page, 'Export traces…').click();
  const dialog = page.getByRole('dialog');
  for (const format of await dialog.getByRole('group', { name: 'Formats' }).getByRole('checkbox').all())
    await format.check();
  await dialog.getByRole('combobox', { name: 'Quantity' }).selectOption({ label: 'Displacement' });
  await dialog.getByRole('combobox', { name: 'Components' }).selectOption({ label: 'Radial, transverse, up' });
  await dialog.getByRole('spinbutton', { name: 'Sample rate (Hz)' }).fill('20');
  await dialog.getByRole('textbox', { name: 'Stations' }).fill('L9');
  await app.answerDialogs(file(''));
  await button(dialog, 'Choose a folder…').click();
  await expect(dialog.getByRole('alert')).toContainText('No station matches "L9"');

  await dialog.getByRole('textbox', { name: 'Stations' }).fill('l02');
  const folder = join(await exported(app, file(''), () => button(dialog, 'Choose a folder…').click()), 'seismograms');
  await expect(page.getByText(/resampled from 50000 to 25000 µs/)).toBeVisible();
  expect(readdirSync(folder)).toEqual(
    expect.arrayContaining(['XX.L02.SD.BXR.sac', 'XX.L02.mseed', 'displacement-radial.segy', 'seismograms.h5']),
  );
  expect(readColumns(join(folder, 'XX.L02.csv'))[0].slice(0, 3)).toEqual([0, 0.05, 0.1]);
  expect(readFileSync(join(folder, 'events.xml'), 'utf8')).toContain('2003-12-26T01:56:52Z');
});
