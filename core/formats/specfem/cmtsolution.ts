import type { ParFile } from './par-file.ts';
import { readBlocks, TIME_AND_PLACE, timeAndPlace, type DeckSource } from './source-blocks.ts';
import { numberOf, refuse, type Line, type TextFile } from './text.ts';

const COMPONENTS = { Mrr: /^mrr/i, Mtt: /^mtt/i, Mpp: /^mpp/i, Mrt: /^mrt/i, Mrp: /^mrp/i, Mtp: /^mtp/i };
const LAYOUT = { 'event name': /^event/i, ...TIME_AND_PLACE, ...COMPONENTS };

/** From dyne·cm. Rounding keeps the digits that were typed. */
function newtonMetres(value: Line, sign: 1 | -1 = 1): number {
  return Number((sign * numberOf(value) * 1e-7).toPrecision(15));
}

/** A file cut within its last number still reads, but the number has lost its exponent. */
function checkEnd(source: TextFile, last: Line, others: readonly Line[]): void {
  const size = Math.abs(numberOf(last));
  const largest = Math.max(...others.map((value) => Math.abs(numberOf(value))));
  if (source.text.endsWith(last.text) && size > 0 && size < 1e-9 * largest) {
    refuse(last, `The file seems cut off within ${last.text}.`, 'Restore it, or end the line if the value is right.');
  }
}

/** The file's axes are up (r), south (t) and east (p). */
export function readCmtSolution(source: TextFile, par: ParFile): DeckSource[] {
  return readBlocks(source, LAYOUT, par).map((block, index, { length }): DeckSource => {
    const { Mrr, Mtt, Mpp, Mrt, Mrp, Mtp } = block;
    if (index === length - 1) checkEnd(source, Mtp, [Mrr, Mtt, Mpp, Mrt, Mrp]);
    const tensor = {
      xx: newtonMetres(Mpp),
      yy: newtonMetres(Mtt),
      zz: newtonMetres(Mrr),
      xy: newtonMetres(Mtp, -1),
      xz: newtonMetres(Mrp),
      yz: newtonMetres(Mrt, -1),
    };
    return {
      ...timeAndPlace(block, index, par),
      name: block['event name'].text || undefined,
      strength: { tensor },
      shape: par.ricker ? 'ricker' : 'step',
    };
  });
}
