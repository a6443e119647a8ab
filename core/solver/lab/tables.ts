import { descending, range, sort } from 'd3-array';
import { quantityName } from '../../model/traces.ts';
import { percent } from '../../model/wording.ts';
import { largestOf, type ModeResult, type PrecisionStudy, worstByQuantity } from './study.ts';

const MOST_STATION_ROWS = 24;

/** The headings of a mode's worst figures, and those figures for each mode. The reference's are empty. */
export function modeFigures({ modes }: PrecisionStudy): { headings: string[]; of: (mode: ModeResult) => string[] } {
  const quantities = [...new Set(modes.at(-1)?.differences?.stations.map(({ quantity }) => quantity))];
  return {
    headings: [...quantities.map(quantityName), 'peak maps', 'energy drift'],
    of({ differences }): string[] {
      const worst = differences && worstByQuantity(differences);
      return [
        ...quantities.map((quantity) => worst?.get(quantity)?.misfit),
        differences?.peaks && Math.max(differences.peaks.velocity, differences.peaks.acceleration),
        differences && largestOf(differences.drift),
      ].map((figure) => (figure === undefined ? '' : percent(figure)));
    },
  };
}

/** Headings, and then each station's misfit in each quantity and mode; of many, the worst. */
export function stationRows({ modes: [, ...modes] }: PrecisionStudy): string[][] {
  const columns = modes.map(({ differences }) => differences?.stations ?? []);
  const worstAt = (row: number): number => Math.max(...columns.map((column) => column[row].misfit));
  const all = range(columns.at(0)?.length ?? 0);
  const isLong = all.length > MOST_STATION_ROWS;
  const listed = isLong ? sort(all, (a, b) => descending(worstAt(a), worstAt(b))).slice(0, MOST_STATION_ROWS) : all;
  const heading = isLong ? `Worst ${MOST_STATION_ROWS} of ${all.length.toLocaleString('en-US')}` : 'Station';
  return [
    [heading, 'Misfit in', ...modes.map(({ precision }) => precision)],
    ...listed.map((row) => [
      columns[0][row].station,
      quantityName(columns[0][row].quantity),
      ...columns.map((column) => percent(column[row].misfit)),
    ]),
  ];
}
