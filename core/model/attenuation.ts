import { flatAttenuation, modulusAt, squaredPhaseSpeed } from './attenuation-flat.ts';
import { SPECFEM_HIGHEST_Q, specfemAttenuation } from './attenuation-specfem.ts';
import { materialsOf } from './ground.ts';
import { type Attenuation, isFluid } from './material.ts';
import { withRecent } from './recent.ts';
import type { Model } from './schema.ts';
import type { MaterialSpec } from './schema/material.ts';
import { logSpaced } from './surface.ts';
import { rangeOf, volumeOf } from './volume.ts';

export type AttenuationSettings = Required<
  Pick<NonNullable<Model['attenuation']>, 'reference' | 'band' | 'solids' | 'fit'>
>;

/** The default band reaches down to one cycle in the run, but spans no less and no more than these ratios. */
const BAND_RATIOS = [10, 30];

/** A model's `attenuation` with its defaults. */
export function attenuationSettings({ attenuation, frequency, duration }: Model): AttenuationSettings {
  const ratio = Math.min(Math.max(frequency * duration, BAND_RATIOS[0]), BAND_RATIOS[1]);
  const { reference = 1, band = [frequency / ratio, frequency], solids = 3, fit = 'flat' } = attenuation ?? {};
  return { reference, band: [band[0], band[1]], solids, fit };
}

/** A solid's Q, in shear where it has one, or the extremes of those that come from a grid. */
function qualitiesIn(model: Model, material: MaterialSpec): readonly number[] {
  if (isFluid(material)) return [];
  const data = volumeOf(model, material)?.data;
  if (data?.qs) return rangeOf(data.qs).map((q) => (q > 0 ? q : SPECFEM_HIGHEST_Q));
  const own = material.qs ?? material.qMu;
  if (own !== undefined) return [own];
  const qsPerVs = model.attenuation?.qsPerVs;
  if (qsPerVs)
    return (data ? rangeOf(data.vs) : [material.vs]).map((vs) =>
      Math.max(qsPerVs * Math.max(vs, model.minimumVs ?? 0), 1),
    );
  return material.qKappa === undefined ? [] : [material.qKappa];
}

export function qualitiesOf(model: Model): number[] {
  return materialsOf(model).flatMap(({ material }) => qualitiesIn(model, material));
}

/** Whether one of a model's materials loses energy in a run. */
export function hasLosses(model: Model, material: MaterialSpec): boolean {
  const { fit } = attenuationSettings(model);
  return fit === 'flat' ? qualitiesIn(model, material).length > 0 : fit !== 'none' && !isFluid(material);
}

/** Whether a run of the model loses energy in its solids. It costs no fit. */
export function isLossy(model: Model): boolean {
  const { fit } = attenuationSettings(model);
  return fit === 'flat' ? qualitiesOf(model).length > 0 : fit !== 'none';
}

/** The editor asks at every keystroke, and most leave the fit as it was. */
let latest: { key: string; attenuation: Attenuation } | undefined;

/** The standard linear solids of a model, if it has any Q. */
export function attenuationOf(model: Model): Attenuation | undefined {
  if (!isLossy(model)) return undefined;
  const settings = attenuationSettings(model);
  const all = qualitiesOf(model);
  const bulk = materialsOf(model).flatMap(({ material }) => material.qKappa ?? []);
  const key = JSON.stringify([settings, all, bulk]);
  if (latest?.key === key) return latest.attenuation;
  const fitted =
    settings.fit === 'flat'
      ? flatAttenuation({ ...settings, qualities: [Math.min(...all), Math.max(...all)] })
      : specfemAttenuation({ ...settings, scaled: settings.fit === 'specfem', constants: [...all, ...bulk] });
  // A node's Q in shear and in bulk are often those of the last.
  const attenuation = { ...fitted, relaxation: withRecent(4, fitted.relaxation) };
  latest = { key, attenuation };
  return attenuation;
}

/** What the solids make of a Q at one frequency. `speed` is the phase speed over the one that the model gives. */
export function fittedAt(
  { times, relaxation }: Attenuation,
  q: number,
  frequency: number,
): { q: number; speed: number } {
  const modulus = modulusAt(times, relaxation(q), frequency);
  return { q: modulus[0] / modulus[1], speed: Math.sqrt(squaredPhaseSpeed(modulus)) };
}

/** The phase speed under a Q that is truly constant, over that at the reference frequency: Kjartansson's law. */
export function constantQSpeed(q: number, frequency: number, reference: number): number {
  return (frequency / reference) ** (Math.atan(1 / q) / Math.PI);
}

/** The worst error of the fitted Q within a band, as a fraction. */
export function fitError(attenuation: Attenuation, q: number, band: readonly number[]): number {
  return Math.max(...logSpaced(band, 65).map((frequency) => Math.abs(fittedAt(attenuation, q, frequency).q / q - 1)));
}
