import type { Source } from '../../model/schema.ts';
import { readCmtSolution } from './cmtsolution.ts';
import { readForceSolution } from './forcesolution.ts';
import type { ParFile } from './par-file.ts';
import type { Placed } from './placement.ts';
import type { ScaledPulse } from './pulses.ts';
import type { DeckSource } from './source-blocks.ts';
import { openText, refuse, type ReadFile } from './text.ts';

export function readSources(read: ReadFile, par: ParFile): DeckSource[] {
  return par.forces
    ? readForceSolution(openText(read, 'DATA/FORCESOLUTION', par.settings.get('USE_FORCE_POINT_SOURCE')), par)
    : readCmtSolution(openText(read, 'DATA/CMTSOLUTION'), par);
}

/** In a fluid SPECFEM3D makes an explosion of any source. A tensor loses its sign, and a force its direction. */
function explosionOf({ strength: { tensor }, factor = 0 }: DeckSource): number {
  if (!tensor) return factor;
  const { xx, yy, zz, xy, xz, yz } = tensor;
  return Math.hypot(xx, yy, zz, xy, xy, xz, xz, yz, yz) / Math.sqrt(3);
}

function strengthOf(source: DeckSource, peak: number, { soundSpeed }: Placed, par: ParFile): Partial<Source> {
  const { tensor, force } = source.strength;
  if (soundSpeed === undefined) {
    if (par.pressureTrick) {
      const message = `${source.point.label} is in a solid, and the pressure trick holds only for sources in a fluid.`;
      refuse(par.pressureTrick, message, 'Set it to .false.; Lobatto’s pressure is as good without it.');
    }
    return force ? { force: { x: peak * force.x, y: peak * force.y, z: peak * force.z } } : { tensor };
  }
  const moment = peak * explosionOf(source);
  if (par.pressureTrick) return { pressure: moment / (4 * Math.PI * soundSpeed ** 2) };
  return { tensor: { xx: moment, yy: moment, zz: moment, xy: 0, xz: 0, yz: 0 } };
}

export function translateSource(source: DeckSource, scaled: ScaledPulse, placed: Placed, par: ParFile): Source {
  return {
    ...(source.name && { name: source.name }),
    at: placed.at,
    ...strengthOf(source, scaled.peak ?? 1, placed, par),
    pulse: scaled.pulse,
  };
}
