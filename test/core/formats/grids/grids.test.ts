import { writeArrayBuffer } from 'geotiff';
import { describe, expect, test } from 'vitest';
import { decodeFiles } from '../../../../core/formats/grids/decoded-files.ts';
import { fillGaps } from '../../../../core/formats/grids/fill-gaps.ts';
import { projectionOf } from '../../../../core/model/geography.ts';
import type { Model } from '../../../../core/model/schema.ts';
import { heightAt } from '../../../../core/model/surface.ts';
import { volumeFrame, volumeOf, volumeSampler } from '../../../../core/model/volume.ts';
import { doubtsWith, filesOf, readWith, refusalWith } from '../../../support/files.ts';
import { needObsPy } from '../../../support/obspy.ts';
import { ESRI, XYZ } from '../sample-files.ts';
import { sampleGrids } from './sample-grids.ts';

const PLACES = [
  [8, 46],
  [7.6, 45.75],
  [8.43, 46.27],
  [7.55, 46.2],
];
const plane = (longitude: number, latitude: number) => 1000 + 400 * (longitude - 8) + 200 * (latitude - 46);

function worstError(model: Model, expected = plane, places = PLACES) {
  const errors = places.map(
    ([east, north]) => heightAt(model.terrain!, ...projectionOf(model)!.toMetres(east, north)) - expected(east, north),
  );
  return Math.max(...errors.map(Math.abs));
}

describe('files that other libraries wrote', () => {
  needObsPy();

  // Half a metre is 100 m across this slope, and a twentieth of a cell.
  test.each([
    { file: 'plain.nc' },
    { file: 'packed.nc' },
    { file: 'depths.nc', variable: 'moho' },
    { file: 'degrees.tif' },
    { file: 'utm.tif' },
    { file: 'feet.tif' },
    { file: 'esri.tif' },
  ])('$file is put in its place', async (terrain) => {
    expect(worstError(readWith({ terrain }, await sampleGrids()))).toBeLessThan(0.5);
  });

  test('a state plane’s feet are known from its code alone', async () => {
    const at = { latitude: 34.1, longitude: -117.9 };
    const place = {
      domain: { latitude: [33.8, 34.2], longitude: [-118.2, -117.8], depth: 40_000 },
      sources: [{ at, force: { z: 1 } }],
      receivers: [{ name: 'A', at }],
    };
    const model = readWith({ ...place, terrain: { file: 'state-plane.tif' } }, await sampleGrids());
    expect(worstError(model, () => 1060, [[-117.9, 34.1]])).toBeLessThan(0.5);
  });

  test.each(['unsigned', 'byte-range', 'signed', 'unwritten', 'marks', 'least'])(
    'netCDF’s conventions give the heights and the gap: %s',
    async (name) => {
      for (const file of [`${name}3.nc`, `${name}4.nc`]) {
        const [terrain, files] = [{ file }, await sampleGrids()];
        expect(worstError(readWith({ terrain }, files), plane, PLACES.slice(1)), file).toBeLessThan(0.5);
        expect(doubtsWith({ terrain }, files), file).toMatch(/: 1 of the \d+ cells under the domain have no data/);
      }
    },
  );

  test('a big-endian TIFF with the floating-point predictor is refused', async () => {
    const f = Buffer.from(writeArrayBuffer(new Float32Array(4), { width: 2, height: 2, Orientation: 3 }));
    // The writer has no Predictor, tag 317, so it takes the place of tag 274.
    f.writeUInt16BE(317, f.indexOf(Uint8Array.of(1, 18, 0, 3)));
    const files = { f };
    await decodeFiles(filesOf(files));
    expect(refusalWith({ terrain: { file: 'f' } }, files)).toMatch(/big-endian with a floating-point predictor/);
  });

  test('a national grid is right but for its datum’s shift, of some 160 m here, which is reported', async () => {
    const [terrain, files] = [{ file: 'swiss.tif' }, await sampleGrids()];
    expect(worstError(readWith({ terrain }, files))).toBeLessThan(1);
    expect(doubtsWith({ terrain }, files)).toMatch(/datum is a local one/);
    expect(doubtsWith({ terrain: { file: 'utm.tif' } }, files)).toBe('');
  });

  test('a grid in the domain’s own zone is cropped and not resampled', async () => {
    const domain = { x: [400_500, 440_000], y: [5_080_000, 5_120_000], depth: 20_000, utmZone: 32 };
    expect(readWith({ domain, terrain: { file: 'utm.tif' } }, await sampleGrids()).terrain).toMatchObject({
      x: [400_000, 440_000],
      heights: { length: 21 },
    });
  });

  test('gaps are counted, and several grids must be chosen from', async () => {
    const files = await sampleGrids();
    for (const file of ['packed.nc', 'degrees.tif'])
      expect(doubtsWith({ terrain: { file } }, files)).toMatch(/: 1 of the \d+ cells under the domain have no data/);
    expect(refusalWith({ terrain: { file: 'depths.nc' } }, files)).toMatch(/several grids.*"moho" and "other"/);
  });

  test('a dimension longer than the file is refused before anything is made for it', async () => {
    const bytes = (await sampleGrids())['volume3.nc'].with(28, 0xca);
    expect(refusalWith({ terrain: { file: 'f' } }, { f: bytes })).toMatch(/too short to hold/);
  });

  const inVolume = (file: string) => ({ volumes: [{ name: 'v', file }], layers: [{ volume: 'v' }] });
  function sampleOf(model: Model, east: number, north: number, depth: number) {
    const [volume, sample] = [volumeOf(model, model.layers[0])!, { vp: 0, vs: 0, rho: 0 }];
    const { across, level } = volumeFrame(model, volume);
    volumeSampler(volume.data)(
      sample as never,
      ...across(...projectionOf(model)!.toMetres(east, north)),
      level(-depth, 0),
    );
    return sample;
  }

  test.each(['volume3.nc', 'volume4.nc'])('%s is an EMC volume in km, whichever way its axes run', async (file) => {
    const vs = 3000 + 20 * 17 + 100 * 0.33 - 200 * 0.21;
    const near = (value: number) => expect.closeTo(value, 1);
    expect(sampleOf(readWith(inVolume(file), await sampleGrids()), 8.33, 45.79, 17_000)).toMatchObject({
      vs: near(vs),
      vp: near(2 * vs),
      rho: near(0.8 * vs),
    });
  });

  test('what a volume lacks is supplied and reported, and a perturbation is refused', async () => {
    const files = await sampleGrids();
    expect(sampleOf(readWith(inVolume('radial.nc'), files), 8, 46, 0).vs).toBeCloseTo(
      3000 * Math.sqrt((2 + 1.21) / 3),
      1,
    );
    expect(doubtsWith(inVolume('radial.nc'), files)).toMatch(/Voigt.*no vp or rho.*1 of 924 nodes/s);
    expect(refusalWith(inVolume('percent.nc'), files)).toMatch(/no vp or vs, only "dvs".*perturbation/);
  });
});

describe('text grids', () => {
  const terrain = { file: 'f' };
  const slope = (longitude: number) => 200 + 100 * (longitude - 8);

  test.each([
    ['ESRI', ESRI, /^$/],
    ['ESRI with decimal commas', ESRI.replaceAll('00', '00,0'), /^$/],
    ['ESRI with a gap', ESRI.replace('300\n100 200', '300\n100 -1'), /1 of the 9 cells/],
    [
      'ESRI with NaN',
      ESRI.replace('value -1', 'value nan').replace('300\n100 200', '300\n100 NaN'),
      /1 of the 9 cells/,
    ],
    ['XYZ', XYZ, /^$/],
    ['XYZ of depths in km', 'lat,lon,depth_km\n45,7,-0.1\n45,9,-0.3\n47,7,-0.1\n47,9,-0.3\n', /^$/],
    ['XYZ, unevenly spaced', `${XYZ}7.5 45 150\n7.5 47 150\n`, /unevenly spaced/],
    [
      'XYZ, scattered',
      XYZ + [1, 2, 3, 4, 5, 6, 7, 8].map((n) => `${7 + n / 5} ${45.1 + ((3 * n) % 8) / 5} ${100 + 20 * n}\n`).join(''),
      /12 points are not on a grid/,
    ],
  ])('%s', (_, f, doubts) => {
    expect(worstError(readWith({ terrain }, { f }), slope)).toBeLessThan(0.5);
    expect(doubtsWith({ terrain }, { f })).toMatch(doubts);
  });

  test('gaps may be given a height', () => {
    const model = readWith({ terrain: { file: 'f', fill: 0 } }, { f: ESRI.replace(/[123]00/g, '-1') });
    expect(worstError(model, () => 0)).toBe(0);
    expect(refusalWith({ terrain }, { f: ESRI.replace(/[123]00/g, '-1') })).toMatch(/no data under the domain/);
  });

  test('a grid round the globe has no seam', () => {
    const row = Array.from({ length: 360 }, (_, column) => (column < 180 ? column : column - 360) * 100 + 1000).join(
      ' ',
    );
    const f = `ncols 360\nnrows 3\nxllcenter 0\nyllcenter 45\ncellsize 1\n${row}\n${row}\n${row}\n`;
    const domain = { latitude: [45.7, 46.3], longitude: [-0.6, 0.6], depth: 40_000 };
    const model = readWith(
      { domain, terrain, sources: [{ at: { x: 0, y: 0 }, force: { z: 1 } }], receivers: [] },
      { f },
    );
    expect(
      worstError(model, (east) => 1000 + 100 * east, [
        [-0.5, 46],
        [0.5, 46],
      ]),
    ).toBeLessThan(0.5);
  });

  test('one that lies elsewhere is refused, with both places', () => {
    expect(refusalWith({ terrain }, { f: XYZ.replace(/(\d+) (\d+) /g, '$2 $1 ') })).toMatch(
      /covers 45 to 47 east.*outside the domain.*swapped/,
    );
  });
});

test('a gap is filled from its edge inwards', () => {
  const values = Float64Array.of(0, NaN, NaN, NaN, 8);
  expect([fillGaps(values, [5]), ...values]).toEqual([3, 0, 0, 4, 8, 8]);
});
