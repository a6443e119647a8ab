import { median, range } from 'd3-array';
import { z } from 'zod';
import { DEFAULT_DEGREE } from '../../mesh/basis.ts';
import type { Backend } from '../backend-types.ts';
import { attenuationSettings } from '../../model/attenuation.ts';
import { dampersAmong } from '../plan/cost.ts';
import { type Plan, planRun } from '../plan.ts';
import type { DeviceProfile, DeviceSpeed } from '../run-types.ts';
import { prepareSimulation } from '../simulation.ts';
import { Stopwatch } from '../stopwatch.ts';
import { type Bench, withBench } from './benchmark.ts';
import { KeptMeasurement } from './kept.ts';
import { type StandIn, standInModel } from './stand-in.ts';
import { medianOf } from './timing.ts';
import { variantFor, type VariantOptions } from './tuning.ts';

/** A GPU's rounds are longer, since each begins and ends with a wait. */
const ROUND_SECONDS = { gpu: 0.06, cpu: 0.02 };
/** As measured on lavapipe. A software adapter would take a minute to compile the kernels that measure its own. */
const SOFTWARE_SURCHARGES = { uneven: 0.12, solid: 0.25, damper: 0.27 };

const MESHED_SIDE = 20;
/** As measured on the CPU. */
const SETUP_OVER_MESHING = 3.5;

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

/** An element's set-up, by its meshing. The meshes that a slow device can step take less to set up than it takes to start. */
function hostSetupSeconds(): number {
  const model = standInModel({ side: MESHED_SIDE });
  const plan = planRun(model);
  const times = range(3).map(() => {
    const stopwatch = new Stopwatch();
    prepareSimulation(model, plan);
    return stopwatch.seconds;
  });
  return (SETUP_OVER_MESHING * Math.min(...times)) / plan.elements;
}

/** Times a tiny mesh, and then meshes large enough to fill the device, each with one more thing to pay for. */
async function measureSpeed(backend: Backend, options: ProfileOptions): Promise<DeviceSpeed> {
  const { hardware } = backend.info;
  // A GPU's mesh is large enough to be stepped in two colours, and each of a CPU's threads gets a dozen blocks.
  const side = hardware ? 40 : backend.threads ? Math.round(14 * Math.cbrt(Math.max(backend.threads / 2, 1))) : 6;
  const variant = await variantFor(backend, { degree: DEFAULT_DEGREE, large: true, lossy: false }, options);
  const onBench = <Result>(standIn: StandIn, use: (bench: Bench) => Promise<Result>): Promise<Result> =>
    withBench(standInModel(standIn), backend, { variant, roundSeconds: ROUND_SECONDS[hardware ? 'gpu' : 'cpu'] }, use);
  const secondsPerStep = await onBench({ side: 2 }, ({ round }) => medianOf(round));
  // A stall in the tiny mesh's timing must not make the elements look free.
  const elementSeconds = ({ round }: Bench): Promise<number> =>
    round().then((seconds) => Math.max(seconds - secondsPerStep, seconds / 2));
  return onBench({ side }, async (plain) => {
    const plainSeconds: number[] = [];
    const surcharge = (standIn: StandIn, countEach: (plan: Plan) => number): Promise<number> =>
      onBench(standIn, async (other) => {
        // By turns, so that whatever else the machine is doing slows both alike.
        const ratio = await medianOf(async () => {
          plainSeconds.push(await elementSeconds(plain));
          return (await elementSeconds(other)) / plainSeconds[plainSeconds.length - 1];
        });
        return Math.max(ratio - 1, 0) / countEach(other.plan);
      });
    const measureSurcharges = async (): Promise<DeviceSpeed['surcharges']> => ({
      uneven: await surcharge({ side, hill: true }, () => 1),
      solid: await surcharge(
        { side, lossy: true },
        () => attenuationSettings(standInModel({ side, lossy: true })).solids,
      ),
      damper: await surcharge(
        { side, shells: Math.max(2, Math.floor(side / 4)) },
        ({ elements, spongeElements }) => dampersAmong(elements, spongeElements) / elements,
      ),
    });
    const isSoftware = backend.info.backend === 'gpu' && !hardware;
    if (isSoftware) plainSeconds.push(await medianOf(() => elementSeconds(plain)));
    const surcharges = isSoftware ? SOFTWARE_SURCHARGES : await measureSurcharges();
    return {
      secondsPerStep,
      secondsPerElementStep: (median(plainSeconds) ?? 0) / plain.plan.elements,
      // Set up anew, since the first time includes compiling.
      secondsPerElementSetup: hardware
        ? await onBench({ side }, ({ setupSeconds, plan }) => Promise.resolve(setupSeconds / plan.elements))
        : hostSetupSeconds(),
      surcharges,
    };
  });
}
