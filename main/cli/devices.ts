import { describeSelfTest } from '../../core/exports/bench-tables.ts';
import { BackendError, openBackend } from '../../core/solver/backend.ts';
import { selfTest, type SelfTest } from '../../core/solver/measure/self-test.ts';
import type { BackendChoice, DeviceInfo } from '../../core/solver/run-types.ts';
import { nodeThreads } from '../io/threads.ts';
import { openDawn } from './dawn.ts';
import { print, printJson, say, table } from './terminal.ts';

type Inspected = DeviceInfo & { readonly selfTest: SelfTest };

export async function devices(flags: { readonly json?: boolean }): Promise<void> {
  const { gpu, failure } = await openDawn();
  const found = [await inspect('gpu', gpu), await inspect('simd', gpu), await inspect('cpu', gpu)].filter(
    (device) => device !== undefined,
  );
  const automatic = found.find(({ hardware }) => hardware) ?? found.at(-2);
  const listed = found.map((device) => ({ ...device, default: device === automatic }));

  if (!found.some(({ backend }) => backend === 'gpu')) say(`There is no WebGPU adapter. ${failure ?? ''}`.trim());
  const rows = listed.map((device) => [
    device.backend,
    device.adapter,
    device.backend === 'cpu' ? 'processor' : device.hardware ? 'hardware' : 'software',
    device.precision,
    describeSelfTest(device.selfTest),
    device.default ? 'yes' : '',
  ]);
  if (flags.json) printJson(listed);
  else print(table([['Backend', 'Adapter', 'Kind', 'Precision', 'Self-test', 'Taken by auto'], ...rows], 6));
  const wrong = found.find((device) => !device.selfTest.passed);
  if (wrong)
    throw new BackendError(
      `${wrong.adapter} failed its self-test, so its results cannot be trusted. Update its driver, or use another backend.`,
    );
}

async function inspect(choice: BackendChoice, gpu: GPU | undefined): Promise<Inspected | undefined> {
  try {
    const backend = await openBackend(choice, gpu, nodeThreads());
    say(`Testing ${backend.info.adapter}...`);
    return { ...backend.info, selfTest: await selfTest(backend).finally(() => backend.dispose()) };
  } catch (error) {
    if (error instanceof BackendError) return undefined;
    throw error;
  }
}
