import { type Backend, openBackend } from '../../core/solver/backend.ts';
import type { MeasurementStore } from '../../core/solver/measure/kept.ts';
import type { DeviceRequest } from '../../main/app/ipc/messages.ts';
import type { Client } from '../../main/app/ipc/table.ts';
import { WINDOW_THREADS } from './threads.ts';

export async function openDevice({ choice, precision, tensorCores }: DeviceRequest): Promise<Backend> {
  const backend = await openBackend(choice, navigator.gpu, WINDOW_THREADS, { tensorCores });
  return precision ? backend.inPrecision(precision) : backend;
}

export function measurementsOf(main: Pick<Client<'engine'>, 'readMeasurement' | 'writeMeasurement'>): MeasurementStore {
  return { read: main.readMeasurement, write: (key, value) => main.writeMeasurement({ key, value: { ...value } }) };
}
