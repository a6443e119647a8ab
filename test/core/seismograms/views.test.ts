import { describe, expect, test } from 'vitest';
import { svgOf } from '../../../core/exports/figure/svg-surface.ts';
import { ticksOf } from '../../../core/exports/figure/ticks.ts';
import type { ViewName } from '../../../core/seismograms/settings.ts';
import type { ViewRequest } from '../../../core/seismograms/views/view.ts';
import { VIEWS } from '../../../core/seismograms/views/views.ts';
import { finish } from '../../../core/seismograms/work.ts';
import { line, makeRun, pulse, requestOf, station, studyOf } from './fixtures.ts';

const figureOf = (request: ViewRequest) => finish(VIEWS[request.display.view].figure(request));
const swing = ({ y }: { y: ArrayLike<number> }) => Math.max(...Array.from(y)) - y[0];

describe('traces', () => {
  test('share one scale unless asked otherwise', () => {
    const tops = (sameScale: boolean) =>
      figureOf(requestOf(studyOf(makeRun()), { sameScale })).panels.map(({ y }) => y.range[1]);
    expect(new Set(tops(true)).size).toBe(1);
    expect(tops(false)[1] / tops(false)[2]).toBeCloseTo(2, 12);
  });

  test('have the same ticks on one scale, whatever the height', async () => {
    const figure = figureOf(requestOf(studyOf(makeRun())));
    for (let height = 480; height < 540; height++) {
      const labels = (await svgOf(figure, { width: 800, height })).match(/>−[\d.]+</g)!;
      expect(labels.length).toBe(3 * new Set(labels).size);
    }
  });

  test('say what is derived, and what radial means above the source', () => {
    const study = studyOf(makeRun({ stations: [station('TOP', 0, 0)] }), undefined, {
      quantity: 'acceleration',
      frame: 'radial',
    });
    const figure = figureOf(requestOf(study));
    expect(figure.title).toBe('XX.TOP · on the epicentre');
    expect(figure.sharedLabel).toBe('Acceleration, derived (m/s²)');
    expect(figure.caption).toMatch(/derived from velocity.*radial is north, transverse is east/);
  });

  test('read out the values at a time', () => {
    expect(figureOf(requestOf(studyOf(makeRun()))).readout(4)).toBe('E 3   N 4   Z 2 m/s');
  });
});

describe('a section', () => {
  const fading = makeRun({ motion: (time, _, { name }) => (name === 'A' ? 1 : 4) * pulse(time) });

  test('puts stations at their distances, with true or equal amplitudes', () => {
    const figure = figureOf(requestOf(studyOf(fading), { view: 'section', normalise: false }));
    const [near, far] = figure.panels[0].curves;
    expect(figure.panels[0].y.label).toBe('Epicentral distance (km)');
    expect([near.y[0], far.y[0]]).toEqual([1, 5]);
    expect(swing(near) / swing(far)).toBeCloseTo(4, 9);
    const [first, second] = figureOf(requestOf(studyOf(fading), { view: 'section' })).panels[0].curves;
    expect(swing(first) / swing(second)).toBeCloseTo(1, 9);
  });

  test('thins a crowd, says so, and keeps the selected station', () => {
    const study = studyOf(makeRun({ stations: line(1000), sampleCount: 10 }));
    const { stack, caption } = figureOf(requestOf(study, { view: 'section' }, { station: 777 }));
    expect(stack!.rows.length).toBeLessThan(45);
    expect(stack!.rows.map((row) => row.station)).toContain(777);
    expect(caption).toContain(`${stack!.rows.length} of 1000 stations drawn`);
  });
});

describe('a gather', () => {
  test('scrolls to a station selected elsewhere, and only then', () => {
    const study = studyOf(makeRun({ stations: line(100), sampleCount: 10 }));
    const reveal = (at: number) =>
      VIEWS.gather.reveal!(requestOf(study, { view: 'gather' }, { station: at, zoom: { y: [10, 30] } }));
    expect([reveal(80), reveal(40), reveal(0)]).toEqual([undefined, [50, 70], [80.5, 100.5]]);
  });

  test('has a row for each station, nearest first, blank where the run has not got to', () => {
    const run = makeRun({ samplesReady: 500, motion: (time, _, { name }) => (name === 'A' ? -1 : 4) * pulse(time) });
    const { values, columns, rows, full, label } = figureOf(
      requestOf(studyOf(run), { view: 'gather', normalise: false }),
    ).panels[0].raster!;
    const peak = Math.floor(0.4 * columns);
    expect([rows, full, label]).toEqual([2, 4, 'Velocity (m/s)']);
    expect([values[peak], values[columns + peak]]).toEqual([expect.closeTo(4, 2), expect.closeTo(-1, 2)]);
    expect(values[Math.floor(0.6 * columns)]).toBeNaN();
  });

  test('marks round distances at the rows that have them', () => {
    const study = studyOf(makeRun({ stations: line(2000), sampleCount: 10 }));
    const [{ y, raster }] = figureOf(requestOf(study, { view: 'gather' })).panels;
    expect(raster!.rows).toBeLessThanOrEqual(500);
    expect(ticksOf(y, 5)).toEqual(
      [2, 4, 6, 8, 10].map((km) => ({ value: expect.closeTo(200 * km, 6), label: String(km) })),
    );
  });

  test("scales a difference as a fraction of the run's peak", () => {
    const study = studyOf(makeRun({ motion: pulse }), makeRun({ id: 2, motion: (time) => 0.97 * pulse(time) }));
    expect(figureOf(requestOf(study, { view: 'gather' })).panels[0].raster!.full).toBeCloseTo(0.03, 9);
  });
});

test('spectra mark the valid band, above it in frequency and below it in period', () => {
  const study = studyOf(makeRun({ band: 4 }), undefined, { quantity: 'acceleration' });
  expect(figureOf(requestOf(study, { view: 'spectra' })).invalid).toMatchObject({ edge: 4, side: 'above' });
  expect(figureOf(requestOf(study, { view: 'response' })).invalid).toMatchObject({ edge: 0.25, side: 'below' });
});

describe.each(Object.keys(VIEWS) as ViewName[])('the %s view has finite axes and lines', (view) => {
  const borehole = [0, -10, -20].map((z) => station(`B${-z}`, 0, 0, z));
  test.each([
    ['a ground at rest', makeRun({ motion: () => 0 }), undefined],
    ['two samples so far', makeRun({ samplesReady: 2 }), undefined],
    ['two samples in all', makeRun({ sampleCount: 2 }), undefined],
    ['one station', makeRun({ stations: [station('A', 1, 1)] }), undefined],
    ['a borehole under the source', makeRun({ stations: borehole }), undefined],
    ['an overlay with no samples', makeRun(), makeRun({ samplesReady: 0 })],
    ['an overlay with other stations', makeRun(), makeRun({ stations: borehole })],
  ])('for %s', (_, run, overlay) => {
    const { x, panels } = figureOf(requestOf(studyOf(run, overlay, { quantity: 'acceleration' }), { view }));
    for (const axis of [x, ...panels.map(({ y }) => y)]) {
      expect(axis.range[1] - axis.range[0]).toSatisfy((span: number) => span > 0 && span < Infinity);
      expect(ticksOf(axis, 8).length).toBeGreaterThan(0);
    }
    expect(panels.flatMap(({ curves }) => curves.flatMap(({ y }) => Array.from(y))).every(Number.isFinite)).toBe(true);
  });
});
