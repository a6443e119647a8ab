import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../core/model/input-error.ts';
import { arrayOf, jobScript, resourcesFor } from '../../../core/sweep/slurm-job.ts';
import { minutesOf, type SlurmSettings } from '../../../core/sweep/slurm-settings.ts';

const runsOf = (seconds: number[], deviceBytes = 1e9) =>
  seconds.map((expectedSeconds, at) => ({
    ...{ number: at + 1, label: '', cells: [], mesh: 1 },
    plan: { expectedSeconds, deviceBytes },
  }));

const scriptFor = (settings: SlurmSettings) => jobScript('0123abcd', 7, settings, resourcesFor({}, runsOf([60])));

test.each([
  ['90', 90],
  ['2:30', 3],
  ['1:30:00', 90],
  ['1-2', 1560],
  ['1-02:30', 1590],
  ['1-02:30:01', 1591],
  ['2h', NaN],
])('a time limit of %s is %d minutes', (time, minutes) => expect(minutesOf(time)).toBe(minutes));

test('the suggested limit and memory suit the largest task, with time to write its checkpoint', () => {
  expect(resourcesFor({}, runsOf([5]))).toMatchObject({ time: '00:10:00', gpus: '1', memory: 4 });
  expect(resourcesFor({}, runsOf([600, 3600, 1200]))).toMatchObject({ time: '01:35:00', graceSeconds: 70 });
  expect(resourcesFor({ runsPerTask: 2 }, runsOf([600, 3600, 1200])).time).toBe('01:50:00');
  expect(resourcesFor({}, runsOf([80_000], 60e9))).toMatchObject({ time: '1-09:35:00', graceSeconds: 660 });
  expect(resourcesFor({ time: '2' }, runsOf([3600]))).toMatchObject({ time: '00:02:00', graceSeconds: 30 });
});

test('an array lists spans', () => expect(arrayOf([1, 2, 3, 7, 9, 10], 2)).toBe('1-3,7,9-10%2'));

test('the options become directives', () => {
  const settings = { partition: 'gpu-a', account: 'geo.1', gpus: 'a100:1', runsPerTask: 3, sbatch: ['--qos=long'] };
  const directives = scriptFor(settings).match(/(?<=^#SBATCH ).*/gm);
  expect(directives).toEqual(
    expect.arrayContaining(['--array=1-3', '--partition=gpu-a', '--account=geo.1', '--gres=gpu:a100:1', '--qos=long']),
  );
  expect(scriptFor({ gpus: '0' })).not.toMatch(/gres|--backend gpu/);
});

test('an option is refused if it holds anything that a shell or sbatch would act on', () => {
  const marks = fc.constantFrom(...'\n\r\t\0 ;&|$`\'"\\<>(){}*?!#~');
  const word = fc.stringMatching(/^[a-z1-9]{1,5}$/);
  fc.assert(
    fc.property(word, marks, fc.oneof(word, fc.constant('')), (before, mark, after) => {
      const text = before + mark + after;
      const keys = ['partition', 'account', 'gpus', 'time', 'variant', 'backend', 'precision', 'cpus', 'frames'];
      const all = [...keys.map((key) => ({ [key]: text })), { sbatch: [`--qos=${text}`] }, { format: [text] }];
      for (const settings of all) expect(() => scriptFor(settings as SlurmSettings)).toThrow(InputError);
    }),
  );
  for (const option of ['--wrap=id', '--wra=id', '--chdir=/', '-D/'])
    expect(() => scriptFor({ sbatch: [option] })).toThrow(InputError);
});
