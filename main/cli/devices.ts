import { BackendError, openBackend } from '../../core/solver/backend.ts';
import type { BackendChoice, DeviceInfo } from '../../core/solver/run-types.ts';
import { nodeThreads } from '../io/threads.ts';
import { openDawn } from './dawn.ts';
import { print, printJson, say, table } from './terminal.ts';

export async function devices(flags: { readonly json?: boolean }): Promise<void> {
  const { gpu, failure } = await openDawn();
  const found = [await inspect('gpu', gpu), await inspect('simd', gpu), await inspect('cpu', gpu)].filter(
    (device) => device !== undefined,
  );
  const automatic = found.find(({ hardware }) => hardware) ?? found.at(-2);
  const listed = found.map((device) => ({ ...device, default: device === automatic }));

  if (!found.some(({ backend }) => backend === 'gpu')) say(`There is no WebGPU adapter. ${failure ?? ''}`.trim());
  if (flags.json) return printJson(listed);
  const rows = listed.map((device) => [
    device.backend,
    device.adapter,
    device.backend === 'cpu' ? 'processor' : device.hardware ? 'hardware' : 'software',
    device.precision,
    device.default ? 'yes' : '',
  ]);
  print(table([['Backend', 'Adapter', 'Kind', 'Precision', 'Taken by auto'], ...rows], 5));
}

async function inspect(choice: BackendChoice, gpu: GPU | undefined): Promise<DeviceInfo | undefined> {
  try {
    const backend = await openBackend(choice, gpu, nodeThreads());
    backend.dispose();
    return backend.info;
  } catch (error) {
    if (error instanceof BackendError) return undefined;
    throw error;
  }
}
