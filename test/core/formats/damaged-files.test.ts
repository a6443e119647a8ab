import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeFiles } from '../../../core/formats/grids/decoded-files.ts';
import { applyFiles } from '../../../core/formats/import/apply-files.ts';
import type { FileUse } from '../../../core/formats/import/file-use.ts';
import { likelyChoices } from '../../../core/formats/import/likely-use.ts';
import { previewFile } from '../../../core/formats/import/preview.ts';
import { modelFromData } from '../../../core/formats/model-file.ts';
import { InputError } from '../../../core/model/input-error.ts';
import { bytesOf } from '../../support/files.ts';
import { needObsPy } from '../../support/obspy.ts';
import { sampleGrids } from './grids/sample-grids.ts';
import { exportedFiles, sampleRun } from './recordings/sample-run.ts';
import * as samples from './sample-files.ts';

const RUNS = Number(process.env.LOBATTO_DAMAGE_RUNS ?? 50);

/** Cut short, or with a few bytes changed, most often near the start, where headers are. */
function damaged(bytes: Uint8Array) {
  const place = fc.oneof(fc.nat(bytes.length - 1), fc.nat(Math.min(bytes.length - 1, 400)));
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...bytesOf('09-.e \n,')));
  return fc.oneof(
    place.map((end) => bytes.slice(0, end)),
    fc
      .array(fc.tuple(place, byte), { minLength: 1, maxLength: 4 })
      .map((changes) => changes.reduce((copy, [at, value]) => copy.with(at, value), bytes)),
  );
}

/** All the way from the bytes to a model, each step either works or says what is wrong and what to do. */
async function expectNoCrash(file: string, whole: Uint8Array, use: FileUse) {
  await decodeFiles(new Map([[file, whole]]));
  expect(likelyChoices(new Map([[file, whole]]))).toMatchObject([{ use }]);
  const property = fc.asyncProperty(damaged(whole), async (bytes) => {
    const files = new Map([[file, bytes]]);
    await decodeFiles(files);
    likelyChoices(files);
    try {
      previewFile(bytes, { file, use });
      modelFromData(applyFiles([{ file, use }], files, {}).data, files);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const { message, remedy } of error.problems) expect(`${message}|${remedy}`).toMatch(/^.{10,}\|.{4,}$/s);
    }
  });
  await fc.assert(property, { seed: 11, numRuns: RUNS, endOnFailure: true });
}

const USES: Record<keyof typeof samples, FileUse> = {
  ...{ CMTSOLUTION: 'sources', FORCESOLUTION: 'sources', NDK: 'sources', QUAKEML: 'sources', SRF: 'sources' },
  ...{ STATIONS: 'receivers', STATION_TABLE: 'receivers', FDSN_TEXT: 'receivers', STATION_XML: 'receivers' },
  ...{ LAYER_TABLE: 'layers', ND: 'layers', ESRI: 'terrain', XYZ: 'terrain' },
} as const;

test.each(Object.entries(USES))('damaged %s', (name, use) =>
  expectNoCrash(`a.${name}`, bytesOf(samples[name as keyof typeof samples]), use),
);

test.each(['mseed', 'sac'] as const)('damaged %s', async (format) => {
  const [[name, bytes]] = await exportedFiles(format, sampleRun());
  await expectNoCrash(name, bytes, 'recordings');
});

describe('binary grids', () => {
  needObsPy();
  test.each<[string, FileUse]>([
    ['packed.nc', 'terrain'],
    ['utm.tif', 'terrain'],
    ['volume3.nc', 'volume'],
    ['volume4.nc', 'volume'],
  ])('damaged %s', async (name, use) => expectNoCrash(name, (await sampleGrids())[name], use));
});
