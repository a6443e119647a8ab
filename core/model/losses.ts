import { attenuationSettings, isLossy } from './attenuation.ts';
import { SPECFEM_HIGHEST_Q } from './attenuation-specfem.ts';
import type { Material } from './material.ts';
import type { Model } from './schema.ts';

/** A material at one point while it is being worked out. A Q that is not given is Infinity. */
export interface Sample {
  vp: number;
  vs: number;
  rho: number;
  qp: number;
  qs: number;
  qKappa: number;
  stiffness: readonly number[] | undefined;
}

/** L in 1/Qp = L/Qμ + (1 − L)/Qκ: the part of a P wave's modulus that is shear. */
export function shearShare({ vp, vs }: Pick<Material, 'vp' | 'vs'>): number {
  return (4 * vs * vs) / (3 * vp * vp);
}

/** The real part of the modulus that has unit phase speed, density and a loss 1/Q. */
function realPart(loss: number): number {
  const cosine = 1 / Math.sqrt(1 + loss * loss);
  return (cosine * (1 + cosine)) / 2;
}

/** A loss under this is rounding, and is not worth a memory variable. */
const LEAST_LOSS = 1e-6;

/**
 * Bulk and shear relax apart, each true to its own phase speed, and the phase speed of their sum then falls a little
 * short: by 0.3 % at Qμ = 5. So the bulk modulus and its Q are found from the complex moduli, and vp carries the result.
 */
function exactLosses(sample: Sample): Material {
  const { vp, vs, rho, qp, qs, qKappa, stiffness } = sample;
  if (qp === Infinity && qs === Infinity && qKappa === Infinity) return noLosses(sample);
  const share = shearShare(sample);
  const shear = share * realPart(1 / qs);
  let bulk = realPart(1 / qp) - shear;
  const loss = Math.max(qp === Infinity ? 1 / qKappa : ((bulk + shear) / qp - shear / qs) / bulk, 0);
  const bulkLoss = loss > LEAST_LOSS ? Math.min(loss, 1) : 0;
  for (let pass = 0; pass < 3; pass++) bulk = realPart((bulk * bulkLoss + shear / qs) / (bulk + shear)) - shear;
  return {
    vp:
      stiffness || !(bulk > 0) || (qs === Infinity && !bulkLoss)
        ? vp
        : vp * Math.sqrt(bulk / realPart(bulkLoss) + share),
    vs,
    rho,
    qKappa: bulkLoss ? (qp === Infinity ? qKappa : 1 / bulkLoss) : undefined,
    qMu: qs === Infinity ? undefined : qs,
    stiffness,
  };
}

function specfemLosses({ vp, vs, rho, qp, qs, qKappa, stiffness }: Sample): Material {
  const share = shearShare({ vp, vs });
  const held = (q: number): number => (q > 0 ? Math.min(q, SPECFEM_HIGHEST_Q) : SPECFEM_HIGHEST_Q);
  const bulk = qp === Infinity ? qKappa : (1 - share) / (1 / qp - share / qs);
  return { vp, vs, rho, qKappa: held(bulk), qMu: held(qs), stiffness };
}

function noLosses({ vp, vs, rho, stiffness }: Sample): Material {
  return { vp, vs, rho, qKappa: undefined, qMu: undefined, stiffness };
}

/** Makes the solver's material of a sample, with the Q in bulk and shear that the model's attenuation asks for. */
export function lossRule(model: Model): (sample: Sample) => Material {
  if (!isLossy(model)) return noLosses;
  const { qsPerVs, qpPerQs } = model.attenuation ?? {};
  const convert = attenuationSettings(model).fit === 'flat' ? exactLosses : specfemLosses;
  return (sample) => {
    if (sample.vs === 0) return noLosses(sample);
    if (qsPerVs && sample.qs === Infinity) sample.qs = Math.max(qsPerVs * sample.vs, 1);
    if (qpPerQs && sample.qp === Infinity && sample.qKappa === Infinity) sample.qp = qpPerQs * sample.qs;
    return convert(sample);
  };
}
