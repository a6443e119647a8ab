import { fromArrayBuffer } from 'geotiff';
import { describe, expect, test } from 'vitest';
import { writeDeck } from '../../../core/exports/deck/write-deck.ts';
import { geoTiffOf } from '../../../core/exports/geotiff-map.ts';
import { ParaViewSeries } from '../../../core/exports/paraview.ts';
import { peakGeoTiffs } from '../../../core/exports/peak-geotiff.ts';
import { decodeFiles } from '../../../core/formats/grids/decoded-files.ts';
import { readXml } from '../../../core/formats/seismic/xml.ts';
import { readDeck } from '../../../core/formats/specfem/deck.ts';
import { projectionOf } from '../../../core/model/geography.ts';
import type { Model, ModelInput } from '../../../core/model/schema.ts';
import { heightAt } from '../../../core/model/surface.ts';
import { misfit } from '../../../core/signal/misfit.ts';
import type { FrameLayout } from '../../../core/solver/views.ts';
import { readWith } from '../../support/files.ts';
import { simulateModel } from '../../support/runs.ts';
import { modelWith, problemsOf } from '../model/fixtures.ts';

const ROCK = { vp: 4500, vs: 2600, rho: 2600 };
const AT = { x: 1400, y: 1300, depth: 600 };
const HILL = { hills: [{ x: 2000, y: 1500, height: 300, width: 900 }] };

function small(changes: Partial<ModelInput> = {}) {
  return modelWith({
    domain: { x: [0, 3000], y: [0, 2700], depth: 2000 },
    ...{ frequency: 1.5, duration: 1.8, mesh: { columns: [3, 3] }, layers: [{ ...ROCK, elements: 2 }] },
    sources: [{ at: AT, tensor: { xx: 1e13, yy: -2e13, zz: 3e13, xy: 4e13, xz: -5e13, yz: 6e13 } }],
    receivers: [{ name: '../x =A1', at: { x: 2300, y: 1900 } }],
    ...changes,
  });
}

describe('a SPECFEM3D folder', () => {
  function throughDeck(model: Model) {
    const files = new Map(
      Array.from(
        writeDeck(model, () => undefined),
        ({ name, bytes }) => [name, bytes],
      ),
    );
    return readDeck((name) => files.get(name), 'deck').model;
  }

  test.each<[string, Partial<ModelInput>]>([
    ['a tensor under a hill', { terrain: HILL }],
    [
      'two forces in a gradient',
      {
        layers: [{ ...ROCK, gradient: { vs: 0.1 }, elements: 2 }],
        sources: [
          { at: AT, force: { x: 1e9, z: -2e9 } },
          { at: { x: 900, y: 900 }, force: { y: 1e9 } },
        ],
      },
    ],
    [
      'a negative shot at sea',
      { sea: {}, terrain: -700, sources: [{ at: { x: 1400, y: 1300, z: -200 }, pressure: -1e6 }] },
    ],
    [
      'a fault over a free floor',
      {
        boundaries: { sides: 'stacey', bottom: 'free' },
        sources: [{ at: AT, fault: { strike: 30, dip: 60, rake: 70, length: 600, width: 400, magnitude: 4 } }],
      },
    ],
    [
      'anisotropy in a free box',
      {
        boundaries: { sides: 'free', bottom: 'free' },
        layers: [
          { ...ROCK, thickness: 900, elements: 1 },
          { ...ROCK, thomsen: { epsilon: 0.1, tilt: 30 }, elements: 1 },
        ],
      },
    ],
  ])('of %s gives the model’s own seismograms when it is read and run', async (_, changes) => {
    const model = small(changes);
    const [{ traces: ours }, { traces: theirs }] = [
      await simulateModel(model),
      await simulateModel(throughDeck(model)),
    ];
    expect(theirs.stations).toMatchObject([{ name: 'xA1' }]);
    expect(misfit([theirs.data.velocity!], [ours.data.velocity!])).toBeLessThan(1e-4);
  });

  test('says how it differs, and refuses what it cannot hold', () => {
    const notes: string[] = [];
    const files = [...writeDeck(small({ boundaries: {}, record: ['rotation'] }), (note) => notes.push(note))];
    expect(notes.join(' ')).toMatch(/place of the sponge.*does not record rotation/);
    expect(new TextDecoder().decode(files.at(-1)!.bytes)).toContain(notes[0]);
    const mixed = small({
      sources: [
        { at: AT, force: { z: 1 } },
        { at: AT, tensor: { xx: 1 } },
      ],
    });
    expect(problemsOf(() => throughDeck(mixed))).toMatchObject([
      { field: ['sources'], message: expect.stringMatching(/not both/) },
    ]);
  });
});

/** The arrays of a VTK file, by name. */
function arraysOf(bytes: Uint8Array) {
  const text = Buffer.from(bytes).toString('latin1');
  const start = text.indexOf('">_') + 3;
  const entries = Array.from(
    text.slice(0, start).matchAll(/type="(\w+)" Name="(\w+)".* offset="(\d+)"/g),
    ([, type, name, offset]) => {
      const at = start + Number(offset) + 8;
      const { buffer } = bytes.slice(at, at + new DataView(bytes.buffer).getUint32(at - 8, true));
      return [
        name,
        Array.from(
          new { Float32: Float32Array, Float64: Float64Array, Int32: Int32Array, UInt8: Uint8Array }[type]!(buffer),
        ),
      ];
    },
  );
  return Object.fromEntries(entries) as Record<string, number[]>;
}

test('a ParaView series has the mesh, its materials and each frame in SI units at its own time', () => {
  const series = new ParaViewSeries(
    small({
      terrain: {
        x: [0, 3000],
        y: [0, 2700],
        heights: [
          [0, 1500],
          [0, 1500],
        ],
      },
    }),
  );
  const area = { x: [0, 3000], y: [0, 2700] } as const;
  const layout = {
    surface: { ...area, size: [2, 2] },
    volume: { ...area, z: [-2000, 1500], size: [2, 2, 8] },
  } as unknown as FrameLayout;
  const field = (points: number) => ({
    scales: [1, 2, 4, 8, 16],
    values: new Int16Array(5 * points).map((_, n) => n % points),
  });
  const [surface, volume] = series
    .frameFiles(layout, { index: 7, time: -0.25, surface: field(4), volume: field(32) })
    .map(({ bytes }) => arraysOf(bytes));
  expect(surface).toMatchObject({ velocity: [0, 0, 0, 1, 2, 4, 2, 4, 8, 3, 6, 12], curl: [0, 16, 32, 48] });
  expect(surface.points.slice(3, 6)).toEqual([3000, 0, expect.closeTo(1500, 3)]);
  expect(volume.vtkGhostType.slice(-4)).toEqual([2, 0, 2, 0]);

  const [mesh, list] = series.lastFiles();
  const { points, connectivity, vs } = arraysOf(mesh.bytes);
  expect(vs).toEqual(new Array(18).fill(2600));
  expect(connectivity.slice(0, 4).map((node) => points.slice(3 * node, 3 * node + 2))).toEqual([
    [0, 0],
    [1000, 0],
    [1000, 900],
    [0, 900],
  ]);
  const parts = readXml(new TextDecoder().decode(list.bytes)).all('VTKFile/Collection/DataSet');
  expect(parts.map((part) => [part.number('@timestep'), part.text('@file')])).toEqual(
    ['frames/surface-0007.vts', 'frames/volume-0007.vti', 'mesh.vtu'].map((file) => [-0.25, file]),
  );
});

test.each([{ utmZone: 32 }, { origin: { latitude: 45.9, longitude: 8.2 } }])(
  'a peak map with %j is read back at its place on the Earth',
  async (anchor) => {
    const model = readWith({ domain: { latitude: [45.6, 46.4], longitude: [7.4, 8.6], depth: 20_000, ...anchor } });
    const { x, y } = model.domain;
    const velocity = Float32Array.of(0, 100, 200, 300, 400, 500);
    const [{ name, bytes }] = await peakGeoTiffs(
      model,
      { grid: { x, y, size: [3, 2] }, band: 1, velocity, acceleration: velocity },
      () => undefined,
    );
    await decodeFiles(new Map([[name, bytes]]));
    const other = readWith({ terrain: { file: name } }, { [name]: bytes });
    const [east, north] = projectionOf(model)!.toMetres(8.1, 46.1);
    const expected = (200 * (east - x[0])) / (x[1] - x[0]) + (300 * (north - y[0])) / (y[1] - y[0]);
    expect(heightAt(other.terrain!, ...projectionOf(other)!.toMetres(8.1, 46.1))).toBeCloseTo(expected, 1);
  },
);

test('a map of three bands holds three quantities, and is no colour picture', async () => {
  const { bytes } = await geoTiffOf('map', small(), { x: [0, 1], y: [0, 1], size: [2, 2] }, new Float32Array(12));
  const tags = (await (await fromArrayBuffer(bytes.slice().buffer)).getImage()).getFileDirectory();
  expect(tags.getValue('PhotometricInterpretation')).toBe(1);
  expect([...tags.getValue('ExtraSamples')!]).toEqual([0, 0]);
});
