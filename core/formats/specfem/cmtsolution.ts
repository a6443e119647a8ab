import type { Source } from '../../model/schema.ts';
import { SPHERICAL_COMPONENTS, tensorOfSpherical } from '../events/event.ts';
import type { ParFile } from './par-file.ts';
import { type Block, readBlocks, TIME_AND_PLACE, timeAndPlace, type DeckSource } from './source-blocks.ts';
import { numberOf, refuse, type TextFile } from './text.ts';

const COMPONENTS = { Mrr: /^mrr/i, Mtt: /^mtt/i, Mpp: /^mpp/i, Mrt: /^mrt/i, Mrp: /^mrp/i, Mtp: /^mtp/i };
export const CMT_LAYOUT = { 'event name': /^event/i, ...TIME_AND_PLACE, ...COMPONENTS };
const NEWTON_METRES_IN_DYNE_CM = 1e-7;

/** A file cut within its last number still reads, but the number has lost its exponent. */
export function tensorOfBlock(
  block: Block<keyof typeof CMT_LAYOUT>,
  source: TextFile,
  isLast: boolean,
): Source['tensor'] {
  const components = SPHERICAL_COMPONENTS.map((name) => numberOf(block[name]));
  const sizes = components.map(Math.abs);
  if (isLast && source.text.endsWith(block.Mtp.text) && sizes[5] > 0 && sizes[5] < 1e-9 * Math.max(...sizes)) {
    const remedy = 'Restore it, or end the line if the value is right.';
    refuse(block.Mtp, `The file seems cut off within ${block.Mtp.text}.`, remedy);
  }
  return tensorOfSpherical(components, NEWTON_METRES_IN_DYNE_CM);
}

export function readCmtSolution(source: TextFile, par: ParFile): DeckSource[] {
  return readBlocks(source, CMT_LAYOUT, par).map((block, index, { length }): DeckSource => ({
    strength: { tensor: tensorOfBlock(block, source, index === length - 1) },
    ...timeAndPlace(block, index, par),
    name: block['event name'].text || undefined,
    shape: par.ricker ? 'ricker' : 'step',
  }));
}
