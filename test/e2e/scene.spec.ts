import type { Locator } from '@playwright/test';
import { fromFile } from 'geotiff';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { readFileSync } from 'node:fs';
import type { Vec3 } from '../../core/model/vector.ts';
import { alongAxes, toFraction, type Box } from '../../renderer/ui/scene/box.ts';
import { channelsOf, MATERIAL } from '../../renderer/ui/scene/colour-maps.ts';
import { Lens } from '../../renderer/ui/scene/lens.ts';
import { CAMERA_PRESETS } from '../../renderer/ui/scene/orbit.ts';
import type { AppDriver } from '../../scripts/app/driver.ts';
import { button, colours, expect, exported, field, run, tab, test } from './fixtures.ts';

/** An explosion, which sends out P waves alone. The mesh is fine, since the elements around a point source do hold curl. */
const MODEL = `lobatto: 1
name: Blast
domain: { x: [-2000, 2000], y: [-2000, 2000], depth: 4000 }
frequency: 2
duration: 1.4
boundaries: { sides: free, bottom: free }
mesh: { columns: [9, 9] }
time: { step: 0.01 }
layers:
  - { thickness: 800, vp: 3400, vs: 2000, rho: 2300, elements: 2 }
  - { vp: 3600, vs: 2100, rho: 2400, elements: 7 }
sources:
  - at: { x: 0, y: 0, depth: 2000 }
    tensor: { xx: 1.0e15, yy: 1.0e15, zz: 1.0e15 }
    pulse: { shape: gaussian, sigma: 0.1, centre: 0.35 }
receivers:
  - { name: A, at: { x: -1200, y: 600 } }
  - { name: B, at: { x: 1000, y: -800 } }
`;
const BOX: Box = { min: [-2000, -2000, -4000], size: [4000, 4000, 4000] };
const [MAP, FROM_SOUTH] = [1, 2];

/** Where a point of the model is in the view, under a camera preset. */
async function pixelOf(view: Locator, preset: number, point: Vec3) {
  const lens = new Lens(BOX, 1, CAMERA_PRESETS[preset].orbit, (await view.boundingBox())!);
  const [x, y] = lens.project(alongAxes((axis) => toFraction(BOX, axis, point[axis])));
  return { x: Math.round(x), y: Math.round(y) };
}

/** The size of a PNG, and the red, green and blue of some of its pixels, from 0 to 1. */
function readPng(app: AppDriver, png: Buffer, pixels: { x: number; y: number }[]) {
  return app.electron.evaluate(
    ({ nativeImage }, [data, wanted]) => {
      const image = nativeImage.createFromDataURL(`data:image/png;base64,${data}`);
      const [size, bytes] = [image.getSize(), image.toBitmap()];
      const channels = wanted.map(({ x, y }) => [2, 1, 0].map((at) => bytes[4 * (x + size.width * y) + at] / 255));
      return { size, channels };
    },
    [png.toString('base64'), pixels] as const,
  );
}

const closeToColour = (colour: string) => channelsOf(colour).map((channel) => expect.closeTo(channel, 1.7));

test('the 3-D view: the model, the waves, their peaks, a picture and a film', async ({ launch, file }) => {
  const app = await launch({ args: [file('blast.yaml', MODEL)], settings: { theme: 'light' } });
  const { page } = app;
  const scene = page.getByRole('region', { name: '3-D view' });
  const view = scene.getByRole('application');
  const time = scene.getByRole('slider', { name: 'Time' });
  const settled = () => expect(view).toHaveAttribute('aria-busy', 'false');
  const colourBy = (label: string) => scene.getByRole('combobox', { name: 'Colour by' }).selectOption({ label });
  const painted = async () => {
    await settled();
    const { red, blue } = await colours(app, view);
    return red + blue;
  };
  const coloursAt = async (preset: number, ...points: Vec3[]) => {
    await view.press(String(preset + 1));
    await settled();
    const pixels = await Promise.all(points.map((point) => pixelOf(view, preset, point)));
    return (await readPng(app, await view.screenshot(), pixels)).channels;
  };
  await run(app, 1);

  await test.step('scrubbing: the ground above the blast rises, and that below it sinks', async () => {
    await view.press('Home');
    await time.fill('5');
    await expect(view).toHaveAccessibleName(/Velocity, up, t = 0\.59 s/);
    const [above, below] = await coloursAt(FROM_SOUTH, [100, 0, -950], [100, 0, -3050]);
    expect(above[0] - above[2]).toBeGreaterThan(0.1);
    expect(below[2] - below[0]).toBeGreaterThan(0.1);
  });

  await test.step('on one scale, an explosion has much divergence and little curl', async () => {
    await colourBy('Divergence (P)');
    await settled();
    await button(scene, 'Colour scale').click();
    await scene.getByRole('radio', { name: 'Fixed' }).check();
    await page.keyboard.press('Escape');
    const divergence = await painted();
    await colourBy('Curl (S)');
    const curl = await painted();
    expect(divergence).toBeGreaterThan(0.04);
    expect(curl).toBeLessThan(divergence / 2);
  });

  await test.step('the volume is clear before the blast, and filled after it', async () => {
    await colourBy('Divergence (P)');
    await button(scene, 'Volume').click();
    const after = await painted();
    await view.press('Home');
    expect(after).toBeGreaterThan(3 * (await painted()));
  });

  await test.step('the peak map has no horizontal motion right above the blast', async () => {
    await colourBy('Peak velocity');
    await expect(view).toHaveAccessibleName(/Peak horizontal ground velocity, Low-passed at [\d.]+ Hz · largest/);
    await button(scene, 'Display').click();
    await scene.getByRole('checkbox', { name: 'Sources and stations' }).uncheck();
    const [epicentre, aside] = await coloursAt(MAP, [0, 0, 0], [1200, 0, 0]);
    expect(epicentre[1]).toBeGreaterThan(0.6);
    expect(aside[1]).toBeLessThan(0.4);
    await scene.getByRole('checkbox', { name: 'Sources and stations' }).check();
    await page.keyboard.press('Escape');
    const path = await exported(app, file('peaks.tif'), async () => {
      await button(scene, 'Save').click();
      await button(scene, 'Map (GeoTIFF)…').click();
    });
    const [peaks] = (await (await fromFile(path)).readRasters()) as Float32Array[];
    expect(Math.max(...peaks)).toBeGreaterThan(10 * Math.min(...peaks));
  });

  await test.step('a click on a station selects its seismogram', async () => {
    await page.keyboard.press('Escape');
    await view.click({ position: await pixelOf(view, MAP, [1000, -800, 0]) });
    await expect(page.getByRole('application', { name: /^Seismogram plot.*XX\.B/ })).toBeVisible();
  });

  await test.step('a slice of vs has the colour bar’s colours, on the screen and in a PNG', async () => {
    await colourBy('S speed, vs');
    await button(scene, 'Slices').click();
    const points: Vec3[] = [
      [-1600, 0, -200],
      [-1600, 0, -2000],
    ];
    const expected = [closeToColour(MATERIAL(0)), closeToColour(MATERIAL(1))];
    expect(await coloursAt(FROM_SOUTH, ...points)).toEqual(expected);

    const path = await exported(app, file('vs.png'), async () => {
      await button(scene, 'Save').click();
      await button(scene, 'Picture (PNG)…').click();
    });
    const scale = 2000 / (await view.boundingBox())!.width;
    const pixels = await Promise.all(points.map((point) => pixelOf(view, FROM_SOUTH, point)));
    const enlarged = pixels.map(({ x, y }) => ({ x: Math.round(scale * x), y: Math.round(scale * y) }));
    expect(await readPng(app, readFileSync(path), enlarged)).toMatchObject({
      size: { width: 2000 },
      channels: expected,
    });
  });

  await test.step('a film has every frame', async () => {
    await colourBy('Up velocity');
    await button(scene, 'Surface').click();
    const path = await exported(app, file('film'), async () => {
      await button(scene, 'Save').click();
      await button(scene, 'Film, 1280 × 720…').click();
    });
    const film = new Input({ source: new BufferSource(readFileSync(path)), formats: ALL_FORMATS });
    const track = (await film.getPrimaryVideoTrack())!;
    expect([await track.getCodedWidth(), await track.getCodedHeight()]).toEqual([1280, 720]);
    expect((await track.computePacketStats()).packetCount).toBe(Number(await time.getAttribute('max')) + 1);
  });

  await test.step('waves show while a run lasts', async () => {
    await tab(page, 'Model').click();
    await field(page, 'Duration (s)').fill('1000');
    await run(app, 2, 'Running');
    await expect(button(scene, 'Live')).toHaveAttribute('aria-pressed', 'true');
    await expect
      .poll(async () => Object.values(await colours(app, view)).reduce((a, b) => a + b))
      .toBeGreaterThan(0.05);
  });
});
