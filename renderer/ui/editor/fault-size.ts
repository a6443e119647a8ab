import { sum } from 'd3-array';
import { positionOf } from '../../../core/model/ground.ts';
import { groundMaterials } from '../../../core/model/ground-materials.ts';
import { cutFault, shearMoment } from '../../../core/model/rupture.ts';
import type { Model, Source } from '../../../core/model/schema.ts';
import { statedMoment } from '../../../core/model/sources.ts';

/** Enough for two figures in layered ground, and few enough for every keystroke. */
const SAMPLES = 900;

/** A rectangle's moment and slip, one of which is found from the other and the rigidity of the ground. */
export function faultSize(model: Model, { at, fault }: Source): { moment: number; slip: number } | undefined {
  if (!at || !fault) return undefined;
  const { length, width } = fault;
  const spacing = Math.max(Math.sqrt((length * width) / SAMPLES), Math.max(length, width) / SAMPLES);
  const { anywhere } = groundMaterials(model);
  const perMetre = sum(cutFault(model, { ...fault, spacing }, at, 1), (part) =>
    shearMoment(part, anywhere.at?.(...positionOf(model, part.at)) ?? anywhere),
  );
  const moment = statedMoment(fault) ?? perMetre * (fault.slip ?? 0);
  return perMetre > 0 ? { moment, slip: moment / perMetre } : undefined;
}
