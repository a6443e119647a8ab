import { describe, expect, test } from 'vitest';
import { CRC_32, CRC_32C, crcOf } from '../../../../core/formats/crc.ts';
import { recordingsIn } from '../../../../core/formats/recordings/recording-file.ts';
import { responseOfUnit } from '../../../../core/formats/recordings/response.ts';
import { bytesOf } from '../../../support/files.ts';
import { exportedFiles, sampleRun } from './sample-run.ts';

const segmentsOf = (...pieces: Uint8Array[]) => recordingsIn(new Uint8Array(Buffer.concat(pieces)), 'f', []).segments;

test('both checksums give their published check values, however the bytes are cut', () => {
  const pieces = ['1234', '56789'].map(bytesOf);
  expect([CRC_32, CRC_32C].map((polynomial) => crcOf(polynomial)(...pieces))).toEqual([0xcbf43926, 0xe3069283]);
});

describe('miniSEED 3', () => {
  /** Three samples from 23:59:30.123456789 on the last day of 2020, and `late` seconds more. */
  function record(encoding: number, payload: ArrayBufferView, { rate = 0.5, late = 0 } = {}) {
    const [id, extra] = ['FDSN:XX2020_STATION1_00_L_H_Z', '{"FDSN":{"Time":{"Quality":90}}}'];
    const head = Buffer.alloc(40);
    head.write('MS\x03');
    head.writeUInt32LE(123_456_789, 4);
    head.writeUInt16LE(2020, 8);
    head.writeUInt16LE(366, 10);
    head.set([23, 59, 30 + late, encoding], 12);
    head.writeDoubleLE(rate, 16);
    head.writeUInt32LE(3, 24);
    head.set([1, id.length, extra.length], 32);
    head.writeUInt32LE(payload.byteLength, 36);
    const bytes = Buffer.concat([head, bytesOf(id + extra), new Uint8Array(payload.buffer)]);
    bytes.writeUInt32LE(crcOf(CRC_32C)(bytes), 28);
    return bytes;
  }

  const SAMPLES = [7, -20, 100];
  const integers = Int32Array.from(SAMPLES);
  // Steim's frames are big-endian: the first and the last sample, and then one word of four differences.
  const frame = new DataView(new ArrayBuffer(64));
  [1 << 24, 7, 100, 0x00e57800].forEach((word, n) => frame.setInt32(4 * n, word));

  test.each([
    [1, Int16Array.from(SAMPLES)],
    [3, integers],
    [4, Float32Array.from(SAMPLES)],
    [5, Float64Array.from(SAMPLES)],
    [10, frame],
    [11, frame],
  ])('encoding %i gives the codes, the time and the samples', (encoding, payload) => {
    const [{ values, ...rest }] = segmentsOf(record(encoding, payload));
    expect([...values]).toEqual(SAMPLES);
    const start = 1000 * Date.parse('2020-12-31T23:59:30Z') + 123_457;
    expect(rest).toEqual({ codes: ['XX2020', 'STATION1', '00', 'LHZ'], start, interval: 2 });
  });

  test('a negative rate is a period, records join, and text and opaque ones are passed over', () => {
    const others = [0, 100].map((encoding) => record(encoding, bytesOf('log')));
    const segments = segmentsOf(record(3, integers, { rate: -2, late: 6 }), ...others, record(3, integers));
    expect(segments.map(({ values }) => [...values])).toEqual([[...SAMPLES, ...SAMPLES]]);
  });

  test.each([
    ['time', 14],
    ['last sample', -1],
  ])('a record whose %s has a wrong bit is refused with its place', (_, at) => {
    const [good, bad] = [record(3, integers), record(3, integers, { late: 6 })];
    expect(() => segmentsOf(good, bad.with(at, bad.at(at)! ^ 1))).toThrow(
      `The record at byte ${good.length} does not match its checksum`,
    );
  });
});

test.each([
  [-12345, 1e9],
  [0, 1e9],
  [1e9, 1],
])('SAC displacement with a scale of %d has %d to the metre', async (scale, gain) => {
  const [bytes] = (await exportedFiles('sac', sampleRun())).values();
  const file = Buffer.from(bytes);
  file.writeFloatLE(scale, 4 * 3);
  file.writeInt32LE(6, 4 * 86);
  file.write('-12345  ', 624);
  expect(segmentsOf(file)[0].response).toEqual({ quantity: 'displacement', gain });
});

test('units of pressure give their number to the pascal', () => {
  const gains = ['Pa', 'PASCALS', 'hPa', 'KPA', 'mbar', 'MPA'].map((unit) => responseOfUnit(unit)?.gain);
  expect(gains).toEqual([1, 1, 0.01, 0.001, 0.01, undefined]);
});
