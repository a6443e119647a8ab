// The expected elements and positions are those that SPECFEM3D 4.1.1 printed for these decks.
import { describe, expect, test } from 'vitest';
import { cmt, CMT, interfaces, level, MESH, meshFile, PAR, parFile, read, ROCK, STATIONS } from './sample-deck.ts';

describe('a moment tensor on a face, edge or corner', () => {
  const box = { LONGITUDE_MIN: -1800, LONGITUDE_MAX: 1800, LATITUDE_MIN: 100000, LATITUDE_MAX: 103150 };
  const place = (x: number, y: number, depth: number, slices = {}) => {
    const { at } = read({
      [MESH]: meshFile({ ...box, DEPTH_BLOCK_KM: 2.1, NEX_XI: 9, NEX_ETA: 7, ...slices }, [ROCK], ['1 9 1 7 1 7 1']),
      ...interfaces(level(0, 7)),
      [CMT]: cmt({ x, y, depth }),
      [STATIONS]: 'A XX 101000 0 0 0',
    }).model.sources[0];
    expect(Math.hypot(at.x - x, at.y - y, Number(at.z) + 1000 * depth)).toBeLessThan(1e-3);
    const cell = [(at.x + 1800) / 400, (at.y - 100000) / 450, (Number(at.z) + 2100) / 300];
    expect(cell.some(Number.isInteger)).toBe(false);
    return cell.map(Math.floor);
  };

  test.each([
    [-400, 101350, 1.2, 148],
    [-1000, 100225, 1.8, 2],
    [-430, 101800, 0.22, 409],
    [-200, 102790, 0.3, 374],
    [-600, 100450, 1.5, 67],
    [-1000, 102250, 1.5, 110],
    [-1400, 100900, 1.84, 19],
    [570, 100380, 0.6, 321],
    [1320, 100220, 1.5, 134],
    [-550, 102700, 1.02, 247],
    [200, 102810, 1.7, 122],
    [600, 100100, 1.57, 70],
  ])('at (%i, %i, %f km) goes just into element %i', (x, y, depth, element) => {
    const [i, j, k] = place(x, y, depth);
    expect(1 + i + 9 * (j + 7 * k)).toBe(element);
  });

  test('between two processes goes to the first', () => {
    expect([place(600, 100100, 1.57)[0], place(600, 100100, 1.57, { NPROC_XI: 3 })[0]]).toEqual([6, 5]);
  });
});

describe('under hills', () => {
  const hills = Array.from({ length: 81 }, (_, n) => 500 * Math.sin((n % 9) * 0.9) * Math.cos(Math.floor(n / 9) * 0.7));
  const place = (x: number, y: number, burial: number) =>
    read({
      [MESH]: meshFile({}, [ROCK], ['1 6 1 5 1 6 1']),
      ...interfaces(level(-1500, 4), ['.true. 9 9 0 0 400 400', hills.map((z) => z + 90), 2]),
      [STATIONS]: `A XX ${y} ${x} 0 ${burial}`,
    });

  test.each([
    [2863.5, 2365.1, 0, 60.395],
    [1084.6, 426, 0, 277.469],
    [757.2, 533.4, 0, 302.231],
    [2994.2, 1594.8, 1045, -1115.514],
  ])('a station at (%f, %f), %i m down, is at z = %f', (x, y, burial, z) => {
    const { model, warnings } = place(x, y, burial);
    expect(model.receivers[0].at).toEqual({ x, y, z: expect.closeTo(z, 2) as number });
    expect(warnings).toEqual([]);
  });

  test('a search that stops in the next column moves the station, with a warning', () => {
    const { model, warnings } = place(1540.2, 437.2, 0);
    expect(model.receivers[0].at).toEqual({ x: 1502.5, y: 437.2, z: expect.closeTo(17.494, 2) as number });
    expect(warnings).toMatchObject([{ file: STATIONS, line: 1, message: 'Station XX.A is moved 37.7 m sideways.' }]);
  });
});

test('far from the origin, a point moves with the rounding of its element to single precision', () => {
  const [west, south] = [512345.678, 4123456.789];
  const box = { LONGITUDE_MIN: west, LONGITUDE_MAX: west + 3001, LATITUDE_MIN: south, LATITUDE_MAX: south + 2503 };
  const { at } = read({
    [MESH]: meshFile(box),
    [CMT]: cmt({ x: west + 1211.3, y: south + 1340.7 }),
    [STATIONS]: `A XX ${south} ${west} 0 0`,
  }).model.sources[0];
  expect((2 * (at.x - west)) / (3001 / 6) - 5).toBeCloseTo(-0.15640435, 6);
  expect((2 * (at.y - south)) / (2503 / 5) - 5).toBeCloseTo(0.3565994, 6);
});

test('with USE_SOURCES_RECEIVERS_Z both files give z in metres, and a station just over the ground is lowered', () => {
  const { model, warnings } = read({
    [PAR]: parFile({ USE_SOURCES_RECEIVERS_Z: true }),
    [CMT]: cmt({ depth: -630 }),
    [STATIONS]: 'A XX 900 900 0 -40\nB XX 900 900 0 20',
  });
  const heights = [...model.sources, ...model.receivers].map(({ at }) => at?.z);
  expect(heights).toEqual([-630, -40, expect.closeTo(2.5, 2)]);
  expect(warnings).toMatchObject([{ file: STATIONS, line: 2 }]);
});

test('with a free floor, depth is measured from the floor', () => {
  const files = { [PAR]: parFile({ BOTTOM_FREE_SURFACE: true }), [CMT]: cmt({ depth: -0.63 }) };
  expect(read({ ...files, [STATIONS]: 'A XX 9 9 0 0' }).model.sources[0].at.z).toBe(-1370);
});
