import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formatBytes, formatSeconds } from '../../../core/exports/amounts.ts';
import { VERSION } from '../../../core/version.ts';
import { builtInModel } from '../../../core/solver/measure/bench-report.ts';
import { gpuTest } from '../../support/gpu.ts';
import { workspace } from './command-line.ts';

test('--version and --help go to standard output, from several processes at once', async () => {
  const here = workspace();
  const [version, help] = await Promise.all([here.succeed('--version'), here.succeed('run --help')]);
  expect(version.stdout).toBe(`${VERSION}\n`);
  expect(help.stdout).toMatch(/--backend/);
});

test('check shows the Plan that the run then follows', async () => {
  const here = workspace();
  const plan = await here.json('check model.yaml --backend cpu');
  const run = await here.json('run model.yaml --out out --backend cpu');
  expect(plan).toMatchObject({ elements: run.elements, degree: 4, points: 13 * 13 * 9, stations: 2 });
  expect(Math.abs(plan.dt / run.dt - 1)).toBeLessThan(0.25);
  expect(plan.expectedSeconds).toBeGreaterThan(0);
  expect((await here.succeed('check model.yaml --backend cpu')).stdout).toMatch(/^Elements +18 of degree 4/m);
});

test('bench measures each input', async () => {
  const { backend, copyRate, results } = await workspace().json('bench model.yaml --backend cpu');
  expect(backend).toBe('cpu');
  expect(results).toMatchObject([{ input: 'model.yaml', elements: 18 }]);
  const [{ shareOfCopyRate, bytesPerStep, secondsPerStep }] = results;
  expect(shareOfCopyRate).toBeGreaterThan(0);
  expect(shareOfCopyRate * copyRate * secondsPerStep).toBeCloseTo(bytesPerStep);
});

gpuTest('bench on a GPU times each kernel and draws the roofline', async () => {
  const here = workspace();
  const { stdout } = await here.succeed('bench model.yaml --backend gpu --roofline plots/roof.svg');
  expect(stdout).toMatch(/^A +model.yaml \(patch\d+-ahead\) +patch: elastic, box .*flop\/s +[\d.]+ %$/m);
  expect(stdout).toMatch(/\|.*A.*\n[^]*flops a byte/);
  expect(here.read('plots/roof.svg').match(/<circle/g)).toHaveLength(4);
});

gpuTest('a run takes the variant that tuning chose, and --variant repeats any run bit for bit', async () => {
  const here = workspace();
  const { tunings } = await here.json('tune model.yaml --backend gpu');
  const [{ variant, trials }] = tunings;
  expect(trials.filter((trial: { refused?: string }) => trial.refused)).toEqual([]);
  expect(await here.json('run model.yaml --out tuned --backend gpu')).toMatchObject({ variant });
  const elsewhere = workspace();
  await elsewhere.succeed(`run model.yaml --out again --backend gpu --variant ${variant}`);
  expect(readFileSync(elsewhere.path('again/traces.bin'))).toEqual(readFileSync(here.path('tuned/traces.bin')));
  const refused = await here.lobatto('run model.yaml --out out --backend gpu --variant fastest');
  expect(refused).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/no kernel variant "fastest".*Choose from/s),
  });
});

test('the built-in benchmark grows with the speed of the device', () => {
  const columns = (secondsPerElementStep: number) => builtInModel({ secondsPerElementStep }).mesh?.columns?.[0];
  expect([5e-9, 1e-6, 2e-5, 1].map(columns)).toEqual([64, 32, 12, 6]);
});

gpuTest('devices lists and tests the adapter and the CPU, and marks one as the default', async () => {
  const devices: { backend: string; precision: string; default: boolean }[] = await workspace().json('devices');
  expect(devices.map(({ backend, precision }) => `${backend} ${precision}`)).toEqual([
    'gpu single',
    'cpu single',
    'cpu double',
  ]);
  expect(devices).toMatchObject(devices.map(() => ({ selfTest: { passed: true } })));
  expect(devices.filter((device) => device.default)).toHaveLength(1);
});

test('sizes and times read naturally at the edges of their units', () => {
  expect([0, 999, 999_600, 1.5e9].map(formatBytes)).toEqual(['0 B', '999 B', '1 MB', '1.5 GB']);
  expect([0.00051, 12.34, 119.7, 7190].map(formatSeconds)).toEqual(['0.51 ms', '12.3 s', '2 min 0 s', '2 h 0 min']);
});

gpuTest('a run records its precision, and the lab compares it with the others', async () => {
  const here = workspace();
  expect(await here.json('run model.yaml --out out --backend gpu --precision half')).toMatchObject({
    precision: 'half',
  });
  const { stdout } = await here.succeed(
    'precision model.yaml --backend gpu --modes single,half --tolerance 0.001 --out lab',
  );
  expect(stdout).toMatch(/^single +within.*\n^half +TOO FAR/m);
  expect(stdout).toMatch(/^XX\.B +acceleration +[\d.]+ % +[\d.]+ %$/m);
  expect(stdout).toMatch(/The (fastest|smallest) mode within 0.001 % of double is (single|double)/);
  expect(JSON.parse(here.read('lab/precision.json')).modes).toHaveLength(3);
  expect(here.read('lab/precision.svg')).toContain('XX.A velocity');
});

gpuTest('bench takes a matrix, and reports each format and each precision', async () => {
  const here = workspace();
  const entries = Array.from(
    { length: 40 },
    (_, at) => `${at + 1} ${at + 1} 2.3e12\n${at + 1} ${Math.max(at, 1)} -1.1e12\n`,
  );
  here.write('a.mtx', `%%MatrixMarket matrix coordinate real symmetric\n40 40 80\n${entries.join('')}`);
  const { formats, solvers } = await here.json('bench a.mtx --backend gpu');
  expect(formats.map(({ format, seconds }: { format: string; seconds: number }) => seconds > 0 && format)).toEqual([
    'csr',
    'coo',
    'ell',
    'hybrid',
  ]);
  expect(solvers.map(({ residual }: { residual: number }) => residual < 1e-10)).toEqual([false, true, true]);
  expect(solvers[0].trouble).toMatch(/stalled/);
});
