import type { Figure, Raster } from '../../exports/figure/figure.ts';
import { figures } from '../../exports/figure/format.ts';
import { fillExtremes } from '../series.ts';
import type { Role } from '../study.ts';
import { mapEach, type Work } from '../work.ts';
import { revealer, shareInWords, stackByRank, stationTable } from './rows.ts';
import { stackReadout, timeAxis, timeTables } from './time-axis.ts';
import type { Table, View, ViewRequest } from './view.ts';
import { caption, channelTitle, quantityLabel } from './wording.ts';

/** The width and height that axes and headings take, roughly. It only sets the image's resolution. */
const MARGINS = { width: 150, height: 60 };

/** One channel of many stations as an image, a row for each. */
export const gatherView: View = {
  label: 'Gather',
  axis: 'time',
  stacked: true,
  figure,
  tables,
  reveal: revealer(stackByRank),
};

/** An image has no room for two runs, so an overlay shows only as the difference. */
function roleOf({ study, display }: ViewRequest): Role {
  return study.overlay && display.difference ? 'difference' : 'run';
}

function* figure(request: ViewRequest): Work<Figure> {
  const { study, display, station: selected, size } = request;
  const channel = study.channelAt(display.channel);
  const role = roleOf(request);
  const x = timeAxis(request);
  const stack = stackByRank(request);
  // Only one station for each row of pixels is processed; a fixed stride keeps the same ones through a pan.
  const stride = Math.ceil(stack.rows.length / Math.max(size.height - MARGINS.height, 1));
  const rows = stack.rows.filter(({ y }) => (y - 1) % stride === 0 || stride >= stack.rows.length);
  const columns = Math.max(Math.round(size.width - MARGINS.width), 1);

  const values = new Float32Array(columns * rows.length);
  const peaks = yield* mapEach(rows, ({ station }, index) => {
    const cells = values.subarray(index * columns, (index + 1) * columns);
    fillExtremes(cells, study.trace(role, station, channel), x.range);
    // A difference is divided by the run's peak too, so that the colour bar says how large it is.
    const divisor = (display.normalise && study.peak('run', station, channel)) || 1;
    for (let n = 0; n < columns; n++) cells[n] /= divisor;
    return study.peak(role, station, channel) / divisor;
  });
  const raster: Raster = {
    x: x.range,
    y: [rows[0].y - 0.5, rows[rows.length - 1].y + stride - 0.5],
    columns,
    rows: rows.length,
    values,
    full: (Math.max(...peaks) || 1) / display.gain,
    label: display.normalise ? 'Fraction of trace peak' : quantityLabel(study),
  };

  const subject = channelTitle(study, channel);
  const gain = display.gain !== 1 && `gain ${figures(display.gain)}`;
  const marker = stack.rows.find(({ station }) => station === selected)?.y;
  return {
    title: role === 'difference' ? `${subject}, difference from ${study.overlay?.label ?? ''}` : subject,
    caption: caption(study, [shareInWords(rows.length, stack), gain]),
    legend: [],
    x,
    panels: [{ y: stack.axis, curves: [], raster, marker }],
    stack: { limits: stack.limits, rows: stack.rows },
    readout: (time, station = selected) => stackReadout(study, role, station, channel, time),
  };
}

function* tables(request: ViewRequest): Work<Table[]> {
  const { study, display } = request;
  const role = roleOf(request);
  const stations = stackByRank(request)
    .rows.map(({ station }) => station)
    .filter((station) => study.rolesAt(station, true).includes(role));
  yield 0;
  return [
    ...timeTables(request, stations, [study.channelAt(display.channel)], () => [role]),
    stationTable(study, stations),
  ];
}
