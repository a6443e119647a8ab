import { describe, expect, test, vi } from 'vitest';
import { simplify } from '../../../../core/exports/figure/simplify.ts';
import { amplitudeTicks, ticksOf } from '../../../../core/exports/figure/ticks.ts';
import { figures } from '../../../../core/exports/figure/format.ts';
import { intentOfKey, nearestStation } from '../../../../renderer/ui/seismograms/gestures.ts';
import { Growth } from '../../../../renderer/ui/seismograms/growth.svelte.ts';
import { LatestWork } from '../../../../renderer/ui/seismograms/latest-work.svelte.ts';
import { OverlayLoader } from '../../../../renderer/ui/seismograms/overlay.svelte.ts';
import { panned, zoomed, type Range } from '../../../../core/exports/figure/range.ts';
import type { ShownRun } from '../../../../core/seismograms/shown-run.ts';
import { searchStations } from '../../../../renderer/ui/seismograms/station-search.ts';
import { VIEWS } from '../../../../core/seismograms/views/views.ts';
import { finish, mapEach } from '../../../../core/seismograms/work.ts';
import { line, makeRun, requestOf, studyOf } from '../../../core/seismograms/fixtures.ts';

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 9));

test('zoom keeps the point under the pointer, and neither zoom nor pan leaves the data', () => {
  const limits: Range = [0, 10];
  expect(zoomed({ range: [2, 6], limits }, 0.5, 0.25)).toEqual([2.5, 4.5]);
  expect(zoomed({ range: [2, 6], limits }, 9, 0.25)).toEqual(limits);
  expect(panned({ range: [2, 6], limits }, 5)).toEqual([6, 10]);
  expect(zoomed({ range: [0.1, 1000], limits: [0.01, 1000], log: true }, 0.5, 0.5)).toEqual(near(1, 100));
});

describe('keys', () => {
  const press = (key: string, view: 'traces' | 'section', time?: number, shiftKey = false) => {
    const request = requestOf(studyOf(makeRun({ stations: line(5) })), { view }, { station: 2, zoom: { x: [2, 6] } });
    const figure = finish(VIEWS[view].figure(request));
    return intentOfKey({ key, shiftKey }, { figure, station: 2, stationCount: 5, cursor: { time, interval: 0.01 } });
  };

  test('move the cursor by whole samples and take the window along', () => {
    expect(press('ArrowRight', 'traces')).toEqual({ time: 4 });
    expect(press('ArrowLeft', 'traces', 3)).toEqual({ time: 2.98 });
    expect(press('ArrowRight', 'traces', 6)).toEqual({ time: 6.02, zoom: { x: near(2.6, 6.6) } });
    expect(press('ArrowLeft', 'traces', 3, true)).toEqual({ zoom: { x: near(1.4, 5.4) } });
    expect(press('+', 'traces', 2)).toEqual({ zoom: { x: near(2, 2 + 4 / 1.5) } });
    expect(press('a', 'traces')).toBeUndefined();
  });

  test('step down the list of stations, but up and down the picture in a section', () => {
    expect(press('ArrowDown', 'traces')).toEqual({ station: 3 });
    expect(press('ArrowUp', 'section')).toEqual({ station: 1 });
    expect(nearestStation(finish(VIEWS.section.figure(requestOf(studyOf(makeRun({ stations: line(5) }))))), 11)).toBe(
      3,
    );
  });
});

test('the search ignores case, takes words in any order and puts an exact name first', () => {
  const stations = line(12).toReversed();
  expect(searchStations(stations, ' r1 ').map((index) => stations[index].name)).toEqual(['R1', 'R12', 'R11', 'R10']);
  expect(searchStations(stations, '12 xx')).toEqual([0]);
  expect(searchStations(stations, '.*')).toEqual([]);
  expect(searchStations(stations, '')).toHaveLength(12);
});

test('ticks and numbers are round and distinct', () => {
  const labels = (range: Range, most: number, log = false) =>
    ticksOf({ label: '', range, log }, most).flatMap(({ label }) => label || []);
  expect(labels([-0.3, 0.3], 4)).toEqual(['−0.2', '0', '0.2']);
  expect(labels([12.3001, 12.3005], 2)).toEqual(['12.3002', '12.3004']);
  expect(labels([0, 1.1e-6], 3)).toEqual(['0', '5e−7', '1.0e−6']);
  expect(labels([0.1, 10], 8, true)).toEqual(['0.1', '0.2', '0.5', '1', '2', '5', '10']);
  expect(amplitudeTicks([-4.9e-9, 4.9e-9], 2).map(({ label }) => label)).toEqual(['−3e−9', '0', '3e−9']);
  expect([1e-10, -1.2e-4, 100, 0.012345, 2e10].map((value) => figures(value))).toEqual([
    '1e−10',
    '−1.2e−4',
    '100',
    '0.0123',
    '2e10',
  ]);
});

test('simplifying a line drops most points and moves none by more than a tenth of a pixel', () => {
  const x = Array.from({ length: 2000 }, (_, n) => n / 2);
  const y = x.map((at) => (at === 700 ? 90 : 50 * Math.exp(-(((at - 300) / 60) ** 2)) * Math.sin(at / 9)));
  const kept = simplify({ x, y });
  const keptX = Array.from(kept.x);
  expect(keptX.length).toBeLessThan(200);
  x.forEach((at, n) => {
    const to = Math.max(
      keptX.findIndex((value) => value >= at),
      1,
    );
    const drawn = kept.y[to - 1] + ((kept.y[to] - kept.y[to - 1]) * (at - keptX[to - 1])) / (keptX[to] - keptX[to - 1]);
    expect(Math.abs(drawn - y[n])).toBeLessThan(0.1 + 1e-9);
  });
});

describe('work in slices', () => {
  /** Each item outlasts a slice, so the work must yield after every one. */
  function slow(log: string[], name: string, during?: () => void) {
    return mapEach([1, 2], (item) => {
      for (const end = performance.now() + 10; performance.now() < end;);
      log.push(name + String(item));
      if (item === 1 && during) queueMicrotask(during);
      return name;
    });
  }

  test('on one subject finishes what it began, then skips to the newest request', async () => {
    const [work, log] = [new LatestWork<string[]>({}), [] as string[]];
    work.request(
      'same',
      slow(log, 'a', () => ['b', 'c'].forEach((name) => work.request('same', slow(log, name)))),
    );
    await vi.waitFor(() => expect(work.busy).toBe(false), 4000);
    expect([log.join(' '), work.result]).toEqual(['a1 a2 c1 c2', ['c', 'c']]);
  });

  test('is interrupted by a new subject', async () => {
    const [work, log] = [new LatestWork<string[]>({}), [] as string[]];
    work.request(
      'old',
      slow(log, 'a', () => work.request('new', slow(log, 'b'))),
    );
    await vi.waitFor(() => expect(work.busy).toBe(false), 4000);
    expect([log.join(' '), work.result, work.current]).toEqual(['a1 b1 b2', ['b', 'b'], true]);
  });

  test('reports a failure', async () => {
    const work = new LatestWork({});
    work.request(
      '',
      mapEach([-1], (size) => new Float64Array(size)),
    );
    await vi.waitFor(() => expect(work.error).toMatch(/length/), 4000);
  });
});

test('a growing run is redrawn less often the more it costs, but its end is never held back', () => {
  vi.useFakeTimers();
  const growth = new Growth();
  const [early, later, whole] = [10, 20, 1001].map((samplesReady) => makeRun({ samplesReady }));
  growth.offer(early);
  vi.advanceTimersByTime(300);
  growth.spend(100);
  growth.offer(later);
  vi.advanceTimersByTime(1500);
  expect([growth.shown(later), growth.shown(whole)].map(({ samplesReady }) => samplesReady)).toEqual([10, 1001]);
  vi.advanceTimersByTime(600);
  expect(growth.shown(later).samplesReady).toBe(20);
  vi.useRealTimers();
});

test('an overlay that arrives late does not replace a newer one, and a failure is reported', async () => {
  const loader = new OverlayLoader();
  const late = Promise.withResolvers<ShownRun>();
  const first = loader.load(1, () => late.promise);
  await loader.load(2, (id) => Promise.resolve(makeRun({ id })));
  late.resolve(makeRun());
  await first;
  expect(loader.run?.id).toBe(2);
  await loader.load(3, () => Promise.reject(new Error('It was deleted.')));
  expect([loader.run, loader.loading, loader.error]).toEqual([
    undefined,
    false,
    'The overlay could not be loaded: It was deleted.',
  ]);
});
