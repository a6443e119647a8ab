import { z } from 'zod';
import { DEFAULT_DEGREE } from '../../mesh/basis.ts';
import type { Backend } from '../backend-types.ts';
import { attenuationSettings } from '../../model/attenuation.ts';
import { dampersAmong } from '../plan-cost.ts';
import { planRun } from '../plan.ts';
import type { DeviceProfile, DeviceSpeed } from '../run-types.ts';
import { type Benchmark, benchmarkModel } from './benchmark.ts';
import { KeptMeasurement } from './kept.ts';
import { type StandIn, standInModel } from './stand-in.ts';
import { variantFor, type VariantOptions } from './tuning.ts';

const ROUND_SECONDS = 0.03;

const cost = z.number().min(0);
const speedSchema = z.object({
  secondsPerStep: cost,
  secondsPerElementStep: cost,
  secondsPerElementSetup: cost,
  surcharges: z.object({ uneven: cost, solid: cost, damper: cost }),
});

type ProfileOptions = Omit<VariantOptions, 'variant'> & { readonly afresh?: boolean };

/** The device's speed: as it was kept, or else measured now, in a few seconds. */
export async function profileDevice(backend: Backend, options: ProfileOptions = {}): Promise<DeviceProfile> {
  const kept = new KeptMeasurement<DeviceSpeed>(backend, options.measurements, 'speed', speedSchema);
  const known = options.afresh ? undefined : await kept.read();
  return { ...backend.info, ...(known ?? (await kept.write(await measureSpeed(backend, options)))) };
}

/** Times a tiny mesh, and then meshes large enough to fill the device, each with one more thing to pay for. */
async function measureSpeed(backend: Backend, options: ProfileOptions): Promise<DeviceSpeed> {
  const { hardware, precision } = backend.info;
  const side = hardware ? 32 : backend.info.backend === 'cpu' && precision === 'single' ? 14 : 6;
  const variant = await variantFor(backend, { degree: DEFAULT_DEGREE, large: true, lossy: false }, options);
  const timed = (standIn: StandIn): Promise<Benchmark> =>
    benchmarkModel(standInModel(standIn), backend, { variant, roundSeconds: ROUND_SECONDS });
  const tiny = await timed({ side: 2 });
  const plain = await timed({ side });
  const surcharge = ({ secondsPerStep }: Benchmark): number => Math.max(secondsPerStep / plain.secondsPerStep - 1, 0);
  const [lossy, sponge] = [
    { side, lossy: true },
    { side, shells: Math.max(2, Math.floor(side / 4)) },
  ];
  const { elements, spongeElements } = planRun(standInModel(sponge));
  const uneven = await timed({ side, hill: true });
  return {
    secondsPerStep: tiny.secondsPerStep,
    secondsPerElementStep: plain.secondsPerStep / elements,
    secondsPerElementSetup: Math.min(plain.setupSeconds, uneven.setupSeconds) / elements,
    surcharges: {
      uneven: surcharge(uneven),
      solid: surcharge(await timed(lossy)) / attenuationSettings(standInModel(lossy)).solids,
      damper: (surcharge(await timed(sponge)) * elements) / dampersAmong(elements, spongeElements),
    },
  };
}
