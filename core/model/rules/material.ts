import { isPositiveDefinite, thomsenStiffness } from '../anisotropy.ts';
import { atMostOne } from './common.ts';
import type { FieldPath, Problem } from '../input-error.ts';
import { isFluid, type Material } from '../material.ts';
import { floorOf, raiseToFloor, sampleAtDepth } from '../material-sampler.ts';
import type { Model } from '../schema.ts';
import type { MaterialSpec, Thomsen } from '../schema/material.ts';
import { gradientDepths } from '../speed-bounds.ts';
import type { Extent } from '../survey.ts';
import { rangeOf, volumeOf } from '../volume.ts';
import { nodeValues } from '../volume-survey.ts';
import { figure } from '../wording.ts';

type Fault = Pick<Problem, 'message' | 'remedy'>;

/** At vs = vp·√3/2 the bulk modulus falls to zero. `where` is a phrase such as " at a depth of 5 m". */
export function speedsFault({ vp, vs }: Pick<Material, 'vp' | 'vs'>, where: string = ''): Fault | undefined {
  const highest = (vp * Math.sqrt(3)) / 2;
  if (vs < highest) return undefined;
  return {
    message: `vs of ${figure(vs)} m/s is too high for vp of ${figure(vp)} m/s${where}: no solid has such speeds.`,
    remedy: `Keep vs under ${figure(highest)} m/s (rock has about ${figure(vp / Math.sqrt(3))}), or see whether the two are swapped.`,
  };
}

/** Tests Thomsen's parameters at any speeds. The tilt makes no difference. */
function thomsenTest(thomsen: Thomsen): (material: Material, where?: string) => Fault | undefined {
  const stiffnessOf = thomsenStiffness({ ...thomsen, tilt: 0, azimuth: 0 });
  return (material, where: string = '') => {
    if (isPositiveDefinite(stiffnessOf(material))) return undefined;
    const leastDelta = ((material.vs / material.vp) ** 2 - 1) / 2;
    return {
      message: `With vp of ${figure(material.vp)} and vs of ${figure(material.vs)} m/s${where}, the stiffness is not positive definite: the run would blow up.`,
      remedy:
        thomsen.delta < leastDelta
          ? `Keep delta above ${figure(leastDelta)}.`
          : 'Give fractions, not percentages; a smaller delta or gamma, or a larger epsilon, usually helps.',
    };
  };
}

function* keyProblems(model: Model, spec: MaterialSpec, field: FieldPath): Generator<Problem> {
  const at = (...keys: string[]): FieldPath => [...field, ...keys];
  const { gradient, stiffness, thomsen } = spec;
  const data = volumeOf(model, spec)?.data;
  yield* atMostOne(spec, ['qs', 'qMu'], field);
  yield* atMostOne(spec, ['qp', 'qKappa'], field);
  yield* atMostOne(spec, ['thomsen', 'stiffness'], field);
  yield* atMostOne(spec, ['volume', 'stiffness'], field);
  yield* atMostOne(spec, ['volume', 'gradient'], field);
  yield* atMostOne(spec, ['stiffness', 'gradient'], field);
  if (thomsen && data?.stiffness) {
    yield { field: at('thomsen'), message: 'The volume gives all 21 constants already.', remedy: 'Remove thomsen.' };
  }
  if (isFluid(spec)) {
    const key = thomsen ? ['thomsen'] : stiffness ? ['stiffness'] : gradient?.vs ? ['gradient', 'vs'] : undefined;
    const remedy = `Remove ${key?.join('.')}, or give a vs above 0.`;
    if (key) yield { field: at(...key), message: 'With vs of 0 this is a fluid, which has no shear.', remedy };
    return;
  }
  const qs = spec.qs ?? spec.qMu;
  if ((spec.qp ?? data?.qp) !== undefined && (qs ?? data?.qs ?? model.attenuation?.qsPerVs) === undefined) {
    yield {
      field: at(spec.qp === undefined ? 'volume' : 'qp'),
      message: 'There is a qp but no qs.',
      remedy: 'Add qs, which is about half of qp in most rock. For a loss in bulk alone, give qKappa.',
    };
  }
  for (const [key, start] of Object.entries({ qp: spec.qp, qs }) as ['qp' | 'qs', number | undefined][]) {
    if (!gradient?.[key] || start !== undefined) continue;
    yield { field: at('gradient', key), message: `There is no ${key} for it to start from.`, remedy: `Add ${key}.` };
  }
}

const LEAST = { vp: 0, vs: 0, rho: 0, qp: 1, qs: 1 } as const;

function depthProblem(model: Model, spec: MaterialSpec, field: FieldPath, depth: number): Problem | undefined {
  const sample = sampleAtDepth(spec, depth);
  const where = depth ? ` at a depth of ${figure(depth)} m` : '';
  for (const key of ['vp', 'vs', 'rho', 'qp', 'qs'] as const) {
    if (!depth || !spec.gradient?.[key] || sample[key] > LEAST[key]) continue;
    return {
      field: [...field, 'gradient', key],
      message: `The gradient brings ${key} down to ${figure(sample[key])}${where}.`,
      remedy: 'Give what is gained for each metre downwards, not each kilometre.',
    };
  }
  const speeds = spec.stiffness ? undefined : speedsFault(sample, where);
  if (speeds) return { field: [...field, ...(depth ? ['gradient'] : []), 'vs'], ...speeds };
  raiseToFloor(sample, floorOf(model, spec));
  const unstable = spec.thomsen && thomsenTest(spec.thomsen)(sample, where);
  return unstable && { field: [...field, 'thomsen'], ...unstable };
}

/** A file's reader has checked each node by itself. */
function volumeProblems(model: Model, spec: MaterialSpec, field: FieldPath): Problem[] {
  const volume = volumeOf(model, spec);
  if (!volume) return [];
  const { data, file } = volume;
  const at = [...field, 'volume'];
  const [least, most] = rangeOf(data.vs).map((vs) => Math.max(vs, data.limits?.vs[0] ?? 0));
  if (least === 0 && most > 0 && !model.minimumVs) {
    const message = `${file} has nodes with a vs of 0 among solid ones, and water cannot be interpolated into rock.`;
    return [
      {
        field: at,
        message,
        remedy: 'Give the water as sea, and give minimumVs or fill those nodes with the sea floor’s values.',
      },
    ];
  }
  const test = spec.thomsen && thomsenTest(spec.thomsen);
  if (!test) return [];
  // Definiteness goes by vs / vp alone, so its extremes speak for every node.
  const ratios = data.vs.map((vs, node) => vs / data.vp[node]);
  const faults = rangeOf(ratios).flatMap((ratio) => test(nodeValues(data, ratios.indexOf(ratio)), ` in ${file}`) ?? []);
  return faults.slice(0, 1).map((fault) => ({ field: [...field, 'thomsen'], ...fault }));
}

/** Faults in one material, which fills `extent` if that is known. */
export function materialProblems(model: Model, spec: MaterialSpec, field: FieldPath, extent?: Extent): Problem[] {
  const keys = [...keyProblems(model, spec, field)];
  if (keys.length > 0) return keys;
  if (spec.volume !== undefined) return volumeProblems(model, spec, field);
  // All values follow one power of the depth, so they and their ratios are extreme at the ends.
  const depths = spec.gradient && extent ? [0, gradientDepths(spec, extent)[1]] : [0];
  return depths.flatMap((depth) => depthProblem(model, spec, field, depth) ?? []).slice(0, 1);
}

export function* attenuationProblems({ attenuation }: Model): Generator<Problem> {
  const { band, fit, solids = 3 } = attenuation ?? {};
  if (band && !(band[0] < band[1])) {
    yield {
      field: ['attenuation', 'band'],
      message: `The band from ${figure(band[0])} to ${figure(band[1])} does not rise.`,
      remedy: 'Give the lower frequency first, in Hz.',
    };
  }
  if (fit?.startsWith('specfem') && solids !== 3) {
    const message = 'SPECFEM3D’s fit always has three solids.';
    yield { field: ['attenuation', 'solids'], message, remedy: 'Remove solids, or use the flat fit.' };
  }
}
