import { peakOf } from '../../signal/response-spectrum.ts';
import type { Figure, Panel } from '../../exports/figure/figure.ts';
import { amplitudeTicks } from '../../exports/figure/ticks.ts';
import { figures } from '../../exports/figure/format.ts';
import { decimate, within } from '../series.ts';
import type { Role } from '../study.ts';
import { mapEach, type Work } from '../work.ts';
import { timeAxis, timeTables, valuesInWords } from './time-axis.ts';
import type { Table, View, ViewRequest } from './view.ts';
import { quantityLabel, ROLE_PENS, roleLegend, stationCaption, stationTitle } from './wording.ts';

const HEADROOM = 1.12;

/** The overlay is a broad line under the run's, so that both show where they agree. */
const WIDTHS: Readonly<Record<Role, number>> = { run: 1.4, overlay: 3.5, difference: 1 };

/** Every channel of one station against time. */
export const tracesView: View = { label: 'Traces', axis: 'time', stacked: false, figure, tables };

function* figure(request: ViewRequest): Work<Figure> {
  const { study, display, station, size } = request;
  const x = timeAxis(request);
  const roles = study.rolesAt(station, display.difference);
  const drafts = yield* mapEach(study.channels, (channel) => {
    const curves = roles.toReversed().map((role) => ({
      ...decimate(study.trace(role, station, channel), x.range, size.width),
      pen: { ...ROLE_PENS[role], width: WIDTHS[role] },
    }));
    const peak = peakOf(within(study.trace('run', station, channel), x.range).values);
    return { channel, curves, peak, reach: Math.max(...curves.map(({ y }) => peakOf(y))) };
  });
  const farthest = Math.max(...drafts.map(({ reach }) => reach));
  const panels = drafts.map(({ channel, curves, peak, reach }): Panel => {
    const half = HEADROOM * ((display.sameScale ? farthest : reach) || farthest || 1);
    const note = `peak ${figures(peak)} ${study.unit}`;
    return {
      y: { label: quantityLabel(study), range: [-half, half], ticks: amplitudeTicks },
      curves,
      title: channel.name,
      note,
    };
  });
  return {
    title: stationTitle(study, station),
    caption: stationCaption(study, station),
    legend: roleLegend(study, roles),
    x,
    panels,
    sharedLabel: quantityLabel(study),
    readout: (time) => valuesInWords(study, 'run', station, study.channels, time),
  };
}

function* tables(request: ViewRequest): Work<Table[]> {
  const { study, display, station } = request;
  yield 0;
  return timeTables(request, [station], study.channels, () => study.rolesAt(station, display.difference));
}
