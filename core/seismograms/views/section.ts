import type { Curve, Figure, Ink } from '../../exports/figure/figure.ts';
import { figures } from '../../exports/figure/format.ts';
import { span } from '../../exports/figure/range.ts';
import { decimate } from '../series.ts';
import { mapEach, type Work } from '../work.ts';
import { revealer, shareInWords, stackByPosition, stationTable, thinned } from './rows.ts';
import { stackReadout, timeAxis, timeTables } from './time-axis.ts';
import type { Table, View, ViewRequest } from './view.ts';
import { caption, channelTitle, ROLE_PENS, roleLegend } from './wording.ts';

/** The pixels between wiggles when there are too many to draw them all. */
const SPACING = 13;

/** However few the stations, a wiggle reaches no further than this fraction of the axis. */
const GREATEST_REACH = 0.12;

/** One channel of many stations as wiggles, each at its distance from the source. */
export const sectionView: View = {
  label: 'Section',
  axis: 'time',
  stacked: true,
  figure,
  tables,
  reveal: revealer(stackByPosition),
};

function* figure(request: ViewRequest): Work<Figure> {
  const { study, display, station: selected, size } = request;
  const channel = study.channelAt(display.channel);
  const x = timeAxis(request);
  const stack = stackByPosition(request);
  const others = thinned(stack, Math.ceil(size.height / SPACING)).filter(({ station }) => station !== selected);
  const rows = [...others, ...stack.rows.filter(({ station }) => station === selected)];

  // All of a station's lines share one scale, so that a difference in amplitude shows.
  const peaks = yield* mapEach(rows, ({ station }) =>
    Math.max(...study.rolesAt(station, false).map((role) => study.peak(role, station, channel))),
  );
  const largest = Math.max(0, ...peaks);
  const reach = display.gain * span(stack.axis.range) * Math.min(0.9 / (others.length + 2), GREATEST_REACH);
  const curves = yield* mapEach(rows, ({ station, y: baseline }, index): Curve[] => {
    const scale = reach / ((display.normalise ? peaks[index] : largest) || 1);
    const roles = study.rolesAt(station, display.difference).toReversed();
    return roles.map((role) => {
      const points = decimate(study.trace(role, station, channel), x.range, size.width);
      for (let n = 0; n < points.y.length; n++) points.y[n] = baseline + scale * points.y[n];
      return { ...points, pen: role === 'run' && station === selected ? { ink: 'text', width: 1.5 } : ROLE_PENS[role] };
    });
  });

  const tags = rows.toReversed().map(({ station, y }) => {
    const ink: Ink = station === selected ? 'text' : 'text-muted';
    return { y, text: study.stations[station].name, ink };
  });
  const matched = rows.find(({ station }) => study.matches[station] !== undefined);
  const scaling = display.normalise ? 'each scaled to its peak' : `one scale, peak ${figures(largest)} ${study.unit}`;
  const gain = display.gain !== 1 && `gain ${figures(display.gain)}`;
  return {
    title: channelTitle(study, channel),
    caption: caption(study, [shareInWords(rows.length, stack), scaling, gain]),
    legend: matched ? roleLegend(study, study.rolesAt(matched.station, display.difference)) : [],
    x,
    panels: [{ y: stack.axis, curves: curves.flat(), tags }],
    stack: { limits: stack.limits, rows },
    readout: (time, station = selected) => stackReadout(study, 'run', station, channel, time),
  };
}

function* tables(request: ViewRequest): Work<Table[]> {
  const { study, display } = request;
  const stations = stackByPosition(request).rows.map(({ station }) => station);
  const channels = [study.channelAt(display.channel)];
  yield 0;
  const traces = timeTables(request, stations, channels, (station) => study.rolesAt(station, display.difference));
  return [...traces, stationTable(study, stations)];
}
