import { QUANTITY_UNITS, quantityName } from '../../model/traces.ts';
import type { Precision } from '../precision.ts';
import type { Curve, PrecisionStudy } from './study.ts';

/** Curves against time in seconds, one for each mode. */
export interface Chart {
  readonly title: string;
  readonly unit: string;
  readonly logarithmic: boolean;
  readonly curves: readonly (Curve & { readonly precision: Precision })[];
}

/** Apart for eyes that confuse red and green, and legible on light and dark. */
export const MODE_COLOURS: Readonly<Record<Precision, string>> = {
  double: '#8a93a0',
  single: '#0072b2',
  mixed: '#009e73',
  half: '#d55e00',
  tensor: '#cc79a7',
  tf32: '#e69f00',
};

export function differenceChart({ modes }: PrecisionStudy, kind: 'error' | 'drift'): Chart {
  return {
    title: kind === 'error' ? 'Largest error at any station' : 'Energy drift',
    unit: kind === 'error' ? '% of its peak' : '% of the peak energy',
    logarithmic: kind === 'error',
    curves: modes.flatMap(({ precision, differences }) =>
      differences
        ? [{ ...differences[kind], precision, values: differences[kind].values.map((value) => 100 * value) }]
        : [],
    ),
  };
}

/** Every mode's trace at `index` among those shown, or its difference from the reference's. */
export function traceChart({ modes }: PrecisionStudy, index: number, asDifference: boolean = false): Chart {
  const { station, quantity, component, values: wanted } = modes[0].traces[index];
  return {
    title:
      `${station} ${quantityName(quantity)} ${component}${asDifference ? `, less ${modes[0].precision}` : ''}`.trim(),
    unit: QUANTITY_UNITS[quantity],
    logarithmic: false,
    curves: modes.slice(Number(asDifference)).map(({ precision, traces }) => {
      const { start, interval, values } = traces[index];
      return {
        precision,
        start,
        interval,
        values: asDifference ? values.map((value, at) => value - wanted[at]) : values,
      };
    }),
  };
}
