import { oscillatorResponse, peaksOf, responsePeriods } from '../../signal/response-spectrum.ts';
import type { Figure } from '../../exports/figure/figure.ts';
import { figures, percent } from '../../exports/figure/format.ts';
import { confine, span, type Range } from '../../exports/figure/range.ts';
import type { Ordinate } from '../settings.ts';
import type { Study } from '../study.ts';
import { mapEach, type Work } from '../work.ts';
import { CHANNEL_INKS, LineMemo, logLegend, logPanel, logReadout, logTables, type Line } from './log-plot.ts';
import type { Table, View, ViewRequest } from './view.ts';
import { stationCaption, stationTitle } from './wording.ts';

/** Each ordinate is the peak displacement times a power of the oscillator's angular frequency. */
export const ORDINATES: Readonly<Record<Ordinate, { name: string; unit: string; power: number }>> = {
  PSA: { name: 'Pseudo-acceleration', unit: 'm/s²', power: 2 },
  PSV: { name: 'Pseudo-velocity', unit: 'm/s', power: 1 },
  SD: { name: 'Displacement', unit: 'm', power: 0 },
};

/** Response spectra of one station. Its study must be of acceleration. */
export const responseView: View = { label: 'Response', axis: 'period', stacked: false, figure, tables };

const memo = new LineMemo();

function periodsOf(study: Study): Float64Array {
  const interval = Math.max(...study.recordings.map(({ traces }) => traces.interval));
  return responsePeriods(study.band, interval, span(study.timeLimits));
}

function* computeLines({ study, station, display }: ViewRequest): Work<Line[]> {
  const { channels } = study;
  const periods = periodsOf(study);
  const roles = study.rolesAt(station, false);
  const peaks = yield* mapEach([...periods], (period) =>
    roles.map((role) => {
      const traces = channels.map((channel) => study.trace(role, station, channel));
      const factor = ((2 * Math.PI) / period) ** ORDINATES[display.ordinate].power;
      const responses = traces.map(({ values, interval }) =>
        oscillatorResponse(values, interval, { period, damping: display.damping }),
      );
      return peaksOf(responses).map((peak) => factor * peak);
    }),
  );
  const kinds = [
    ...channels.map(({ code }, index) => ({ code, ink: CHANNEL_INKS[index] })),
    { code: 'RotD50', ink: 'text' as const },
  ];
  return roles.flatMap((role, ofRole) =>
    kinds.map((kind, ofKind) => ({ ...kind, role, x: periods, y: periods.map((_, n) => peaks[n][ofRole][ofKind]) })),
  );
}

function linesOf(request: ViewRequest): Work<Line[]> {
  const { study, station, display } = request;
  return memo.get(study, `${station} ${display.damping} ${display.ordinate}`, computeLines(request));
}

function axisOf({ study, zoom }: ViewRequest): Required<Pick<Figure, 'x' | 'invalid'>> {
  const periods = periodsOf(study);
  const limits: Range = [periods[0], periods[periods.length - 1]];
  return {
    x: { label: 'Period (s)', unit: 's', log: true, limits, range: confine(zoom.x ?? limits, limits) },
    invalid: { edge: 1 / study.band, side: 'below', label: `Not valid under ${figures(1 / study.band)} s` },
  };
}

function* figure(request: ViewRequest): Work<Figure> {
  const { study, station, display } = request;
  const { name, unit } = ORDINATES[display.ordinate];
  const axis = axisOf(request);
  const lines = yield* linesOf(request);
  return {
    ...axis,
    title: stationTitle(study, station),
    caption: stationCaption(study, station, [`${name.toLowerCase()} response`]),
    legend: logLegend(request, lines),
    panels: [logPanel(lines, axis.x.range, `${display.ordinate}, ${percent(display.damping)} damping (${unit})`)],
    readout: (period) => logReadout(lines, period, unit),
  };
}

function* tables(request: ViewRequest): Work<Table[]> {
  const { ordinate, damping } = request.display;
  const name = `${ordinate} ${percent(damping)} damping`;
  return logTables(request, yield* linesOf(request), axisOf(request), name, ORDINATES[ordinate].unit);
}
