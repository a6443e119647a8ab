import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PIECE_BYTES } from '../../../core/formats/pieces.ts';
import { emptyTraceSet } from '../../../core/model/traces.ts';
import { bytesOf } from '../../../main/store/database.ts';
import { frameAt, headerOf, layout, openProject, recordOf, setup, textOnly } from './fixtures.ts';

function queuedRun() {
  const project = openProject();
  const model = project.models.create('A', textOnly('name: A\nfrequency: 2\n'), 'Created');
  return { project, model, run: project.runs.create(model) };
}

test('a run keeps what it ran, and notices edits other than to names and comments', () => {
  const { project, model, run } = queuedRun();
  const finer = project.runs.createVariant({ of: run, document: textOnly('accuracy: fine'), note: 'finer' });
  const changed = (text: string) => {
    project.models.save(model, 'A', textOnly(text));
    return project.runs.list().map(({ modelChanged }) => modelChanged);
  };
  expect(changed('# A remark\nname: B\n\nfrequency: 2\n')).toEqual([false, false]);
  expect(changed('name: A\nfrequency: 3\n')).toEqual([true, true]);
  expect(project.runs.document(run).text).toBe('name: A\nfrequency: 2\n');
  expect(project.runs.document(finer).text).toBe('accuracy: fine');
  expect(changed('name: A\nfrequency: 2\n')).toEqual([false, false]);
});

test.each(['single', 'double'] as const)('%s traces come back bit for bit, in bounded pages', async (precision) => {
  const { project, run } = queuedRun();
  const header = headerOf(101, 5003);
  const traces = emptyTraceSet(header, precision);
  for (const samples of Object.values(traces.data)) samples.forEach((_, n) => (samples[n] = Math.random() - 0.5));
  project.runs.saveSetup(run, { ...setup, precision }, header);
  await project.results.addTraces(run, { firstSample: 0, sampleCount: 5003, data: traces.data });

  const { data, ...readHeader } = await project.results.traces(run);
  expect(readHeader).toEqual(header);
  for (const quantity of header.quantities) {
    expect(Buffer.compare(bytesOf(data[quantity]!), bytesOf(traces.data[quantity]!))).toBe(0);
  }
  const page = project.results.tracePage(run, 0).chunks.flatMap((chunk) => Object.values(chunk.data));
  expect(page.reduce((sum, samples) => sum + samples.byteLength, 0)).toBeLessThanOrEqual(1.5 * PIECE_BYTES);
  const cursors = project.results.traceCursors(run, 0);
  const ends = cursors.map((cursor) => project.results.tracePage(run, cursor).cursor);
  expect(cursors.length).toBeGreaterThan(1);
  expect([0, ...ends.slice(0, -1)]).toEqual(cursors);
  expect(project.results.traceCursors(run, ends.at(-1)!)).toEqual([]);
});

test.each([
  [{}, 2],
  [{ adapter: 'another', resumedAt: { step: 2, samples: 2 } }, 2],
  [{ adapter: 'another' }, 0],
  [{ precision: 'half' }, 0],
  [{ variant: 'patch4' }, 0],
] as const)('a run taken up again with %j keeps %i samples', async (changes, kept) => {
  const { project, run } = queuedRun();
  const header = { ...headerOf(1, 10), quantities: ['velocity' as const] };
  project.runs.saveSetup(run, setup, header);
  await project.results.addTraces(run, { firstSample: 0, sampleCount: 2, data: { velocity: new Float64Array(6) } });
  project.runs.saveSetup(run, { ...setup, ...changes }, header);
  expect(project.runs.summary(run).samplesReady).toBe(kept);
  expect(project.results.tracePage(run, 0).chunks).toHaveLength(kept / 2);
});

test('after a crash a run is marked as interrupted and keeps its traces so far', async () => {
  const { project, model, run } = queuedRun();
  const done = project.runs.create(model);
  project.runs.saveSetup(done, setup, headerOf(1, 10));
  project.runs.finish(done, recordOf('done'));
  project.runs.saveSetup(run, setup, { ...headerOf(1, 10), quantities: ['velocity'] });
  const velocity = Float64Array.of(1, 2, 3, 4, 5, 6);
  await project.results.addTraces(run, { firstSample: 0, sampleCount: 2, data: { velocity } });

  const reopened = openProject(project.path);
  reopened.runs.markInterrupted();
  expect(reopened.runs.list().map(({ status }) => status)).toEqual(['done', 'interrupted']);
  expect(await reopened.results.traces(run)).toMatchObject({ sampleCount: 2, data: { velocity } });
  expect(reopened.runs.details(done)?.record).toEqual(recordOf('done'));
  expect(reopened.runs.summary(done).facts).toMatchObject({ elements: 8, seconds: 3 });
});

test('peak maps live in the project, and frames in a cache that it can lose', async () => {
  const { project, run } = queuedRun();
  const { cacheKey } = project.runs.summary(run);
  const peaks = { grid: layout.surface, band: 2, velocity: Float32Array.of(1, 2), acceleration: Float32Array.of(3, 4) };
  project.results.savePeaks(run, peaks);
  for (const index of [0, 1, 2]) await project.frames.write(cacheKey, layout, frameAt(index));
  expect(await project.frames.count(cacheKey, layout)).toBe(3);
  expect(await project.frames.read(cacheKey, layout, 1)).toEqual(frameAt(1));
  expect(await project.frames.read(cacheKey, layout, 3)).toBeUndefined();

  rmSync(project.frames.folder, { recursive: true });
  expect(await project.frames.count(cacheKey, layout)).toBe(0);
  expect(await project.frames.read(cacheKey, layout, 1)).toBeUndefined();
  expect(project.results.peaks(run)).toEqual(peaks);
  await expect(project.frames.read('../other', layout, 0)).rejects.toThrow(/impossible cache key/);
});
