import type { DeviceProfile, RunRecord } from '../../core/solver/run-types.ts';

const LEAST_LOOP_SECONDS = 5;

/**
 * Corrects a device's speed by how long a run really took. The first measurement is short, and is made while the
 * window is still starting. A brief run, or one that was mostly set-up, changes nothing.
 */
export function calibrated(
  device: DeviceProfile,
  { status, setupSeconds, loopSeconds }: Pick<RunRecord, 'status' | 'setupSeconds' | 'loopSeconds'>,
  expectedSeconds: () => number | undefined,
): DeviceProfile {
  if (status !== 'done' || loopSeconds < Math.max(LEAST_LOOP_SECONDS, setupSeconds)) return device;
  const seconds = setupSeconds + loopSeconds;
  const factor = seconds / (expectedSeconds() ?? seconds);
  return {
    ...device,
    secondsPerElementStep: factor * device.secondsPerElementStep,
    secondsPerStep: factor * device.secondsPerStep,
    secondsPerElementSetup: factor * device.secondsPerElementSetup,
  };
}
