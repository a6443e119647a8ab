import type { Source } from '../../model/schema.ts';
import { quote } from '../../model/wording.ts';
import { typedNumber } from '../typed-number.ts';
import type { ParFile } from './par-file.ts';
import type { DeckPoint } from './placement.ts';
import { linesOf, numberOf, refuse, refuseCutOff, type Line, type TextFile } from './text.ts';

export type Shape = 'step' | 'gaussian' | 'ricker' | 'sine' | 'narrow-gaussian' | 'brune' | 'smooth-brune';

/** A source as its file gives it, in SI units and the model's axes. */
export interface DeckSource {
  readonly header: Line;
  readonly name?: string;
  readonly point: DeckPoint;
  readonly strength: Pick<Source, 'tensor' | 'force'>;
  /** A force's size, with its sign. */
  readonly factor?: number;
  /** The shape that it has in a solid. */
  readonly shape: Shape;
  readonly shift: Line;
  /** Seconds, or hertz for a Ricker wavelet. */
  readonly halfDuration: Line;
  /** Names the file of an external time function. */
  readonly timeFunction?: Line;
}

/** The rows of a block after its header, in order, each with what its label looks like. */
export type Layout<Row extends string> = Readonly<Record<Row, RegExp>>;

export type Block<Row extends string> = Record<Row | 'header', Line> & { readonly timeFunction?: Line };

export const TIME_AND_PLACE = {
  'time shift': /^time.?shift/i,
  'half duration': /^(half|hdur|f0)/i,
  latitude: /^lat/i,
  longitude: /^lon/i,
  depth: /^depth/i,
};

function valueOf(line: Line): string {
  const colon = line.text.indexOf(':');
  if (colon >= 0) return line.text.slice(colon).replace(/^:+/, '').trim();
  return line.text.split(/\s+/).find((word) => typedNumber(word) !== undefined) ?? line.text;
}

/** Rows count by their place, as in SPECFEM3D; the labels serve only to notice a row that is missing or misplaced. */
export function readBlocks<Row extends string>(
  source: TextFile,
  layout: Layout<Row>,
  par: Pick<ParFile, 'externalTimeFunctions'>,
): Block<Row>[] {
  const rows = Object.keys(layout) as Row[];
  const lines = [...linesOf(source, /^\s*#/)];
  const blocks: Block<Row>[] = [];
  let next = 0;
  do {
    const take = (what: string): Line =>
      lines[next++] ?? refuseCutOff(source.file, lines.at(-1), `the ${what} of source ${blocks.length + 1}`);
    const header = take('header');
    const values = rows.map((row) => {
      const line = take(row);
      if (!layout[row].test(line.text) && rows.some((other) => layout[other].test(line.text))) {
        const length = 1 + rows.length + Number(par.externalTimeFunctions);
        const remedy = `Give each source ${length} lines: a header, then ${rows.join(', ')}.`;
        refuse(line, `${quote(line.text)} stands where the ${row} belongs.`, remedy);
      }
      return [row, { ...line, field: [row], text: valueOf(line) }];
    });
    const timeFunction = par.externalTimeFunctions ? take('time function file') : undefined;
    blocks.push({ header, timeFunction, ...Object.fromEntries(values) } as Block<Row>);
  } while (next < lines.length);
  return blocks;
}

/** What moment tensors and forces have in common. */
export function timeAndPlace(
  block: Block<keyof typeof TIME_AND_PLACE>,
  index: number,
  par: ParFile,
): Omit<DeckSource, 'strength' | 'shape'> {
  const [x, y] = par.coordinates.toMetres(block.longitude, block.latitude);
  const down = numberOf(block.depth) * (par.datum === 'none' ? 1 : 1000);
  const across = { file: block.latitude.file, line: block.latitude.line, field: ['latitude and longitude'] };
  return {
    header: block.header,
    point: { label: `Source ${index + 1}`, x, y, down, across, vertical: block.depth },
    shift: block['time shift'],
    halfDuration: block['half duration'],
    timeFunction: block.timeFunction,
  };
}
