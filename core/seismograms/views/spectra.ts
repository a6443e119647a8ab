import type { Quantity } from '../../model/schema.ts';
import { quantityName } from '../../model/traces.ts';
import { endingOf } from '../../model/traces.ts';
import { amplitudeSpectrum } from '../../signal/spectrum.ts';
import type { Figure } from '../../exports/figure/figure.ts';
import { capitalised, figures } from '../../exports/figure/format.ts';
import { confine, span, type Range } from '../../exports/figure/range.ts';
import { mapEach, type Work } from '../work.ts';
import { CHANNEL_INKS, LineMemo, logLegend, logPanel, logReadout, logTables, type Line } from './log-plot.ts';
import type { Table, View, ViewRequest } from './view.ts';
import { stationCaption, stationTitle } from './wording.ts';

/** A trace's unit times seconds. */
const UNITS: Readonly<Record<Quantity, string>> = {
  pressure: 'Pa·s',
  strain: 's',
  rotation: 'rad·s',
  strainRate: 'm/m',
  displacement: 'm·s',
  velocity: 'm',
  acceleration: 'm/s',
};

/** How far past the valid band the axis runs until it is zoomed. */
const BANDS_ON_VIEW = 5;

/** Fourier amplitude spectra of the whole of one station's traces. */
export const spectraView: View = { label: 'Spectra', axis: 'frequency', stacked: false, figure, tables };

const memo = new LineMemo();

function linesOf({ study, station }: ViewRequest): Work<Line[]> {
  const wanted = study
    .rolesAt(station, false)
    .flatMap((role) => study.channels.map((channel, index) => ({ role, channel, ink: CHANNEL_INKS[index] })));
  const lines = mapEach(wanted, ({ role, channel, ink }): Line => {
    const { values, interval } = study.trace(role, station, channel);
    const { spacing, amplitudes } = amplitudeSpectrum(values, interval, endingOf(study.processing.quantity));
    return { code: channel.code, role, ink, x: amplitudes.map((_, k) => (k + 1) * spacing), y: amplitudes };
  });
  return memo.get(study, String(station), lines);
}

function axisOf({ study, zoom }: ViewRequest): Required<Pick<Figure, 'x' | 'invalid'>> {
  const nyquist = Math.max(...study.recordings.map(({ traces }) => 0.5 / traces.interval));
  const limits: Range = [Math.min(1 / span(study.timeLimits), study.band / 10, nyquist / 10), nyquist];
  const home: Range = [limits[0], Math.min(BANDS_ON_VIEW * study.band, nyquist)];
  return {
    x: { label: 'Frequency (Hz)', unit: 'Hz', log: true, limits, range: confine(zoom.x ?? home, limits) },
    invalid: { edge: study.band, side: 'above', label: `Not valid above ${figures(study.band)} Hz` },
  };
}

function* figure(request: ViewRequest): Work<Figure> {
  const { study, station } = request;
  const { quantity } = study.processing;
  const axis = axisOf(request);
  const lines = yield* linesOf(request);
  return {
    ...axis,
    title: stationTitle(study, station),
    caption: stationCaption(study, station),
    legend: logLegend(request, lines),
    panels: [logPanel(lines, axis.x.range, `${capitalised(quantityName(quantity))} spectrum (${UNITS[quantity]})`)],
    readout: (frequency) => logReadout(lines, frequency, UNITS[quantity]),
  };
}

function* tables(request: ViewRequest): Work<Table[]> {
  const { quantity } = request.study.processing;
  return logTables(
    request,
    yield* linesOf(request),
    axisOf(request),
    `${quantityName(quantity)} spectrum`,
    UNITS[quantity],
  );
}
