import type { ParFile } from './par-file.ts';
import { type Block, readBlocks, TIME_AND_PLACE, timeAndPlace, type DeckSource, type Shape } from './source-blocks.ts';
import { integerOf, numberOf, refuse, type TextFile } from './text.ts';

export const FORCE_LAYOUT = {
  ...TIME_AND_PLACE,
  'source time function': /^source.time/i,
  factor: /^factor/i,
  'direction E': /^comp[^:]*[ _]E\s*:/i,
  'direction N': /^comp[^:]*[ _]N\s*:/i,
  'direction Z': /^comp[^:]*[ _]Z(_UP)?\s*:/i,
};

/** By the number that the file gives. */
const SHAPES: readonly Shape[] = ['gaussian', 'ricker', 'step', 'sine', 'narrow-gaussian', 'brune', 'smooth-brune'];

export function forceOfBlock(
  block: Block<keyof typeof FORCE_LAYOUT>,
  ricker: boolean,
): Pick<DeckSource, 'strength' | 'factor' | 'shape'> {
  const direction = [block['direction E'], block['direction N'], block['direction Z']].map(numberOf);
  const length = Math.hypot(...direction);
  if (!length) refuse(block['direction E'], 'The force has no direction.', 'Give E, N or Z a value other than 0.');
  const factor = numberOf(block.factor);
  const [x, y, z] = direction.map((part) => (factor * part) / length);
  const type = block['source time function'];
  const shape =
    SHAPES[ricker ? 1 : integerOf(type)] ??
    refuse(type, `There is no time function ${type.text}.`, `Give 0 to ${SHAPES.length - 1}.`);
  return { strength: { force: { x, y, z } }, factor, shape };
}

export function readForceSolution(source: TextFile, par: ParFile): DeckSource[] {
  return readBlocks(source, FORCE_LAYOUT, par).map((block, index) => ({
    ...forceOfBlock(block, par.ricker),
    ...timeAndPlace(block, index, par),
  }));
}
