import { expect, test, vi } from 'vitest';
import type { Backend } from '../../../../core/solver/backend.ts';
import type { Executor } from '../../../../core/solver/executor.ts';
import { tune, variantFor } from '../../../../core/solver/measure/tuning.ts';

// The fake executors carry their own times, so that no clock decides a test.
vi.mock('../../../../core/solver/measure/timing.ts', () => ({
  roundOfSteps: (_: unknown, executor: { seconds: number }) => executor.seconds,
  medianOf: (seconds: number) => seconds,
}));

const WORKLOAD = { degree: 4, large: false, lossy: false };

/** Each variant is its time and the reading that it gives, or the error with which it fails to compile. */
function device(variants: Record<string, [number, number] | string>, identity = 'card, driver 1', hardware = true) {
  const made: string[] = [];
  const backend = {
    info: { backend: 'gpu', adapter: 'Card', hardware, precision: 'single' },
    identity,
    variants: () => Object.keys(variants),
    createExecutor(_: unknown, name: string) {
      made.push(name);
      const variant = variants[name];
      if (typeof variant === 'string') return Promise.reject(new Error(variant));
      const advance = () => Promise.resolve({ readings: Float64Array.of(0, variant[1]) });
      return Promise.resolve({ seconds: variant[0], advance, dispose() {} } as unknown as Executor);
    },
  } as unknown as Backend;
  return { backend, made };
}

function store() {
  const kept = new Map<string, object>();
  return {
    kept,
    read: (key: string) => Promise.resolve(kept.get(key)),
    write: (key: string, value: object) => Promise.resolve(void kept.set(key, value)),
  };
}

test('the fastest variant is taken, unless it is wrong, dead or does not compile', async () => {
  const { backend } = device({
    a: [9, 1],
    b: [7, 1.00001],
    c: [8, 1],
    d: [6, 1],
    wrong: [1, 1.001],
    nan: [1, NaN],
    dead: [1, 0],
    big: 'no',
  });
  const { variant, trials } = await tune(backend, WORKLOAD);
  expect(variant).toBe('d');
  expect(trials.filter(({ refused }) => refused).map((trial) => trial.variant)).toEqual([
    'wrong',
    'nan',
    'dead',
    'big',
  ]);
});

test('the default keeps its place against a gain within the noise', async () => {
  expect((await tune(device({ a: [100, 1], b: [99, 1] }).backend, WORKLOAD)).variant).toBe('a');
});

test.for(['ab', 'ba'])('a variant that was slow only in its first turn is taken, in the order %s', async (order) => {
  const turns = [130, 100];
  const variants = {
    get a(): [number, number] {
      return [turns.shift()!, 1];
    },
    b: [110, 1] as [number, number],
  };
  const backend = { ...device(variants).backend, variants: () => [...order] };
  expect((await tune(backend, WORKLOAD)).variant).toBe('a');
});

test('a device whose variants disagree is refused', async () => {
  await expect(tune(device({ a: [1, 1], b: [1, 2] }).backend, WORKLOAD)).rejects.toThrow(/No kernel works on Card/);
});

test('a card is tuned once for each driver and kind of work, and again if what was kept is spoilt', async () => {
  const measurements = store();
  const timings = async (identity: string, workload = WORKLOAD) => {
    const { backend, made } = device({ a: [2, 1], b: [1, 1] }, identity);
    expect(await variantFor(backend, workload, { measurements })).toBe('b');
    return made.length;
  };
  expect([await timings('driver 1'), await timings('driver 1'), await timings('driver 2')]).toEqual([4, 0, 4]);
  expect(await timings('driver 1', { ...WORKLOAD, lossy: true })).toBe(4);
  for (const key of measurements.kept.keys()) measurements.kept.set(key, { variant: 'gone' });
  expect(await timings('driver 1')).toBe(4);
});

test('a named variant, a software adapter and a host that keeps nothing are not tuned', async () => {
  const variants: Parameters<typeof device>[0] = { a: [2, 1], b: [1, 1] };
  const [card, software] = [device(variants), device(variants, 'software', false)];
  expect(await variantFor(card.backend, WORKLOAD, { variant: 'a', measurements: store() })).toBe('a');
  expect(await variantFor(card.backend, WORKLOAD, {})).toBe('a');
  expect(await variantFor(software.backend, WORKLOAD, { measurements: store() })).toBe('a');
  expect([...card.made, ...software.made]).toEqual([]);
  await expect(variantFor(card.backend, WORKLOAD, { variant: 'c' })).rejects.toThrow(/no kernel variant "c".*a, b/s);
});
