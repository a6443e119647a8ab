import { residualText } from '../../response/question.ts';
import type { ConvergencePoint } from '../../response/results.ts';
import type { Figure, Ink } from '../figure/figure.ts';
import { extentOf, type Range } from '../figure/range.ts';
import { linearTicks } from '../figure/ticks.ts';

const INKS: readonly Ink[] = ['series-1', 'series-2', 'series-3', 'series-4'];

export interface Descent {
  /** Tells it from the others. */
  readonly label?: string;
  readonly history: readonly ConvergencePoint[];
}

export function convergenceFigure(descents: readonly Descent[], tolerance: number, caption: string): Figure {
  const histories = descents.map(({ history }) =>
    history.filter(([, residual]) => residual > 0 && residual < Infinity),
  );
  const points = histories.flat();
  const [least, greatest] = extentOf([1, tolerance, ...points.map(([, residual]) => residual)]);
  const range: Range = [0, 1.03 * extentOf([10, ...points.map(([iterations]) => iterations)])[1]];
  const target = { ink: 'text-muted', dashed: true } as const;
  const pens = descents.map((_, index) => ({ ink: INKS[index % INKS.length], width: 1.75 }));
  const named = descents.flatMap(({ label }, index) => (label ? [{ label, pen: pens[index] }] : []));
  return {
    title: 'Convergence',
    caption,
    legend: [...(named.length <= INKS.length ? named : []), { label: 'Tolerance', pen: target }],
    x: { label: 'Iterations', unit: '', range, limits: range, ticks: (shown, most) => linearTicks(shown, most, 1) },
    panels: [
      {
        y: { label: 'Residual', log: true, range: [least / 3, 3 * greatest] },
        curves: [
          { x: range, y: [tolerance, tolerance], pen: target },
          ...histories.map((history, index) => ({
            x: history.map(([iterations]) => iterations),
            y: history.map(([, residual]) => residual),
            pen: pens[index],
          })),
        ],
      },
    ],
    readout: (at) =>
      histories
        .flatMap((history, index) => {
          const point = history.findLast(([iterations]) => iterations <= at);
          const words = point && `${residualText(point[1])} after ${point[0]} iterations`;
          return words ? [[descents[index].label, words].filter(Boolean).join(': ')] : [];
        })
        .join('   '),
  };
}
