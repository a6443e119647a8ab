import { app } from 'electron';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { MeasurementStore } from '../../core/solver/measure/kept.ts';
import { measurementsIn } from '../io/measurements.ts';
import type { Handlers } from './ipc/table.ts';

const folder = (): string => join(app.getPath('userData'), 'measurements');
const files = (): MeasurementStore => measurementsIn(folder(), console.error);

/** A page is not told its card's model or driver, so they are added to its keys here. */
async function withDrivers(key: string): Promise<string> {
  const { gpuDevice = [] } = (await app.getGPUInfo('basic').catch(() => ({}))) as {
    gpuDevice?: Record<string, unknown>[];
  };
  return JSON.stringify([
    key,
    gpuDevice.map(({ vendorId, deviceId, driverVersion }) => [vendorId, deviceId, driverVersion]),
  ]);
}

export function forgetMeasurements(): Promise<void> {
  return rm(folder(), { recursive: true, force: true });
}

export const MEASUREMENT_HANDLERS: Pick<Handlers<'engine'>, 'readMeasurement' | 'writeMeasurement'> = {
  readMeasurement: async (key) => files().read(await withDrivers(key)),
  writeMeasurement: async ({ key, value }) => files().write(await withDrivers(key), value),
};
