/** Longer loops are left to the driver. */
const MOST_TURNS = 24;

const COUNTED_LOOP = /for \(var (\w+) = (\d+)u; \1 < (\w+); \1\+\+\) \{/;

/**
 * Writes out each short loop whose bound is a literal or one of `bounds`. WGSL has no way to ask for this, and a
 * driver that declines keeps the loop's arrays in memory instead of registers: 2.5 times slower on an H100.
 */
export function unrollLoops(code: string, bounds: Readonly<Record<string, unknown>>): string {
  const loop = COUNTED_LOOP.exec(code);
  if (!loop) return code;
  const [head, counter, first, bound] = loop;
  const bodyStart = loop.index + head.length;
  const limit = /^\d+u$/.test(bound) ? parseInt(bound) : bounds[bound];
  if (typeof limit !== 'number' || limit > MOST_TURNS) {
    return code.slice(0, bodyStart) + unrollLoops(code.slice(bodyStart), bounds);
  }

  let bodyEnd = bodyStart;
  for (let depth = 1; depth > 0; bodyEnd++) depth += Number(code[bodyEnd] === '{') - Number(code[bodyEnd] === '}');
  const body = unrollLoops(code.slice(bodyStart, bodyEnd), bounds);
  let turns = '';
  for (let turn = Number(first); turn < limit; turn++) turns += `{ const ${counter} = ${turn}u;${body} `;
  return code.slice(0, loop.index) + turns + unrollLoops(code.slice(bodyEnd), bounds);
}
