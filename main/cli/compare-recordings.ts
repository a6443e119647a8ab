import { formatFigure } from '../../core/exports/amounts.ts';
import type { ExportedRun } from '../../core/formats/exported-run.ts';
import { describeInstrument, Observed, SENSED } from '../../core/formats/recordings/observed.ts';
import { readRecordings } from '../../core/formats/recordings/recording-file.ts';
import { fullCode } from '../../core/formats/seismic/codes.ts';
import { chooseTraces, filterOf, type TraceChoice } from '../../core/formats/trace-choice.ts';
import { InputError } from '../../core/model/input-error.ts';
import type { ModelFiles, Quantity } from '../../core/model/schema.ts';
import { COMPONENTS, quantitiesAt, traceOf } from '../../core/model/traces.ts';
import { type Agreement, agreementOf } from '../../core/signal/agreement.ts';
import { print, printJson, sayFirst, table } from './terminal.ts';

export interface RecordingFlags extends Pick<TraceChoice, 'low' | 'high' | 'order' | 'causal'> {
  readonly quantity?: Quantity[];
  readonly json?: boolean;
}

/** Counts have no misfit. */
interface Row extends Partial<Agreement> {
  readonly station: string;
  readonly quantity: Quantity;
  readonly components: number;
  readonly inCounts: boolean;
  readonly recording: string;
}

/** Lays recordings over a run on absolute time, filters both alike, and shows how they agree. */
export function compareRecordings(
  run: ExportedRun,
  files: ModelFiles,
  { quantity: quantities, low, high, order, causal, json }: RecordingFlags,
): void {
  const corners = { low, high, order, causal };
  const synthetic = chooseTraces(run, { quantities, ...corners });
  const { traces } = synthetic;
  const observed = new Observed(synthetic, readRecordings(files));
  const rows = traces.stations.flatMap((code, station) =>
    quantitiesAt(traces, station).flatMap((quantity): Row[] => {
      const instrument = SENSED.includes(quantity) && observed.instrumentAt(station, quantity);
      if (!instrument) return [];
      const filter = filterOf(corners, traces, quantity);
      const pairs = COMPONENTS[quantity].flatMap((_, axis) => {
        const recorded = observed.trace(
          station,
          quantity,
          [Number(axis === 0), Number(axis === 1), Number(axis === 2)],
          filter,
        );
        const own = {
          start: traces.start,
          interval: traces.interval,
          values: traceOf(traces, quantity, station, axis),
        };
        return recorded ? [[own, recorded] as const] : [];
      });
      const [{ inCounts }] = instrument;
      const recording = describeInstrument(
        instrument,
        pairs.map(([, recorded]) => recorded),
      );
      return [
        {
          station: fullCode(code),
          quantity,
          components: pairs.length,
          inCounts,
          ...agreementOf(pairs, true),
          ...(inCounts && { misfit: undefined }),
          recording,
        },
      ];
    }),
  );
  if (rows.length === 0) {
    throw new InputError({
      message: ['No recording fits the run.', ...observed.notes].join(' '),
      remedy: 'Check the codes of the receivers, and the model’s originTime.',
    });
  }
  sayFirst('note', observed.notes);
  if (json) return printJson({ stations: rows, notes: observed.notes });
  const cells = rows.map(({ station, quantity, components, misfit, correlation, shift, recording }) => [
    station,
    quantity,
    String(components),
    misfit === undefined ? '-' : `${formatFigure(100 * misfit)} %`,
    correlation?.toFixed(3) ?? '-',
    shift === undefined ? '-' : `${formatFigure(Number(shift.toFixed(6)))} s`,
    recording,
  ]);
  print(
    table(
      [['Station', 'Quantity', 'Components', 'Misfit', 'Correlation', 'Recording later by', 'Recording'], ...cells],
      2,
    ),
  );
}
