import { elementCount } from '../mesh/mesh.ts';
import { InputError, type Problem } from '../model/input-error.ts';
import { isFluid } from '../model/material.ts';
import type { Model } from '../model/schema.ts';
import type { Backend } from '../solver/backend-types.ts';
import { MeshedGround } from '../solver/meshed-ground.ts';
import { Places } from '../solver/places.ts';
import { type Plan, planRun } from '../solver/plan.ts';
import { Stopwatch } from '../solver/stopwatch.ts';
import { columnsOf } from '../solver/view-points.ts';
import { VERSION } from '../version.ts';
import { levelBedrock } from './harmonic/bedrock.ts';
import { byGmres } from './harmonic/direct.ts';
import { lengthsOf } from './harmonic/running-sums.ts';
import type { SteadyProblem } from './harmonic/steady.ts';
import { frequenciesOf } from './harmonic/tones.ts';
import { byTransform } from './harmonic/transform.ts';
import type { HarmonicLine, HarmonicOptions, HarmonicResult } from './results.ts';
import { mapGridOf, placeSites, type Sites, siteOnTop } from './sites.ts';
import { beginStage, deviceOf } from './solving.ts';

/** About as many as the mesh has on the ground, within bounds: a transform reads each after every step. */
function mapPoints({ points }: Plan): number {
  return Math.min(Math.max(points ** (2 / 3), 600), 16_000);
}

function meshed(model: Model): Omit<SteadyProblem, 'frequencies' | 'sites'> {
  const plan = planRun(model);
  const ground = new MeshedGround(model, plan);
  return { model, plan, ground, places: new Places(model, ground.mesh, ground.locator) };
}

/** The length of the motion on top of the bedrock, over each station and at each point of the map. */
async function bedrockLengths(
  bedrock: Model,
  { stations, grid }: Sites,
  frequencies: readonly number[],
  backend: Backend,
  options: HarmonicOptions,
): Promise<{ lengths: Float64Array[]; warnings: Problem[] }> {
  await beginStage('Meshing the bedrock', options);
  const level = meshed(bedrock);
  const sites = [...stations.map(({ position }) => position), ...columnsOf(grid)].map(([x, y]) =>
    siteOnTop(level.places, x, y),
  );
  const problem = { ...level, frequencies, sites };
  const { motions, transform } = await byTransform(
    problem,
    backend,
    { ...options, tolerance: undefined },
    'Stepping the bedrock',
  );
  const message = 'The run on bedrock had not settled when it ended, so the amplification is uncertain.';
  return {
    lengths: motions.map(lengthsOf),
    warnings: transform?.stalled ? [{ field: ['duration'], message, remedy: 'Lengthen it.' }] : [],
  };
}

/** The motion that is left when the sources have been shaking at one frequency for ever, at each of some frequencies. */
export async function solveHarmonic(
  model: Model,
  backend: Backend,
  options: HarmonicOptions = {},
): Promise<HarmonicResult> {
  const stopwatch = new Stopwatch();
  const { method = 'transform' } = options;
  const frequencies = frequenciesOf(model, options.frequencies);
  await beginStage('Meshing', options);
  const own = meshed(model);
  const { plan, ground, places } = own;
  if (ground.mesh.materialOf.every((index) => isFluid(ground.mesh.materials[index]))) {
    const message = 'The steady response is that of solid ground, and the model has none.';
    throw new InputError({ field: ['layers'], message, remedy: 'Add a solid layer.' });
  }
  const sites = placeSites(places, mapGridOf(model, mapPoints(plan)));
  const elements = elementCount(ground.mesh);
  options.onLog?.(`Finding the response of ${elements.toLocaleString('en-US')} elements on ${backend.info.adapter}.`);
  const setupSeconds = stopwatch.seconds;

  const find = method === 'gmres' ? byGmres : byTransform;
  const { motions, solves, ...found } = await find({ ...own, frequencies, sites: sites.all }, backend, options);
  const bedrock = levelBedrock(places);
  const onBedrock = await bedrockLengths(bedrock, sites, frequencies, backend, options);
  const count = sites.stations.length;
  const lines = frequencies.map((frequency, line): HarmonicLine => {
    const ratios = lengthsOf(motions[line]).map((length, site) => length / onBedrock.lengths[line][site]);
    return {
      frequency,
      stations: motions[line].slice(0, 6 * count),
      map: Float32Array.from(motions[line].subarray(6 * count)),
      stationAmplification: ratios.slice(0, count),
      amplification: Float32Array.from(ratios.subarray(count)),
      ...(solves && { solve: solves[line] }),
    };
  });
  const { vp, vs, rho } = bedrock.layers[0];
  return {
    kind: 'harmonic',
    status: [found.transform, ...(solves ?? [])].some((one) => one?.stalled) ? 'stalled' : 'done',
    version: VERSION,
    name: model.name,
    ...deviceOf(backend),
    elements,
    degree: plan.degree,
    setupSeconds,
    solveSeconds: stopwatch.seconds - setupSeconds,
    // Neither the sources' own pulses nor the length of the traces bear on the response.
    warnings: [
      ...plan.warnings.filter(({ field }) => !field?.some((key) => key === 'pulse' || key === 'duration')),
      ...sites.warnings,
      ...onBedrock.warnings,
    ],
    stations: sites.stations,
    grid: sites.grid,
    method,
    bedrock: { vp, vs, rho },
    ...found,
    lines,
  };
}
