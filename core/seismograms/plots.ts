import type { Size } from '../exports/figure/layout.ts';
import type { Range } from '../exports/figure/range.ts';
import type { ExportedRun } from '../formats/exported-run.ts';
import { InputError } from '../model/input-error.ts';
import type { Quantity } from '../model/schema.ts';
import { sourceName } from '../model/sources.ts';
import { quantityName } from '../model/traces.ts';
import { countOf, listOf, quote } from '../model/wording.ts';
import { quantitiesOn, quantityAt, stationsWith } from './quantities.ts';
import { type Display, filterProblem, type Processing, type ViewName } from './settings.ts';
import type { Recording, ShownRun } from './shown-run.ts';
import { Study } from './study.ts';
import type { ViewRequest } from './views/view.ts';
import { VIEWS } from './views/views.ts';

/** A set of figures, as the seismogram view would show them one by one. */
export interface PlotChoice extends Omit<Processing, 'quantity'> {
  readonly views: readonly ViewName[];
  /** By default each station's own. */
  readonly quantities?: readonly Quantity[];
  /** The codes of the channels of a section or gather; by default all. */
  readonly components?: readonly string[];
  readonly display: Omit<Display, 'view' | 'channel'>;
  /** Of the views in time, in seconds. */
  readonly window?: Range;
  readonly size: Size;
}

const NO_STATION = -1;

function refuse(message: string, remedy: string): never {
  throw new InputError({ message, remedy });
}

export function shownRunOf({ traces, model, sources, band = model.frequency }: ExportedRun, label: string): ShownRun {
  const named = sources.map(({ position }, index) => ({ name: sourceName(model, index), position }));
  return { id: 0, label, band, traces, samplesReady: traces.sampleCount, model, sources: named };
}

/** The stations to draw of each quantity. */
function stationsByQuantity({ traces }: ShownRun, wanted: readonly Quantity[] | undefined): Map<Quantity, number[]> {
  if (!wanted) return Map.groupBy(traces.stations.keys(), (station) => quantityAt(traces, station, undefined));
  const lacking = wanted.filter((quantity) => stationsWith(traces, quantity).length === 0);
  if (lacking.length > 0) {
    const remedy = `They give ${listOf(quantitiesOn(traces).map(quantityName), 'and')}.`;
    refuse(`No chosen station gives ${listOf(lacking.map(quantityName), 'or')}.`, remedy);
  }
  return new Map(wanted.map((quantity) => [quantity, stationsWith(traces, quantity)]));
}

function timeWindow({ timeLimits: [start, end] }: Study, [from, to]: Range): Range {
  const window: Range = [Math.max(from, start), Math.min(to, end)];
  if (window[0] < window[1]) return window;
  const span = [start, end].map((time) => Number(time.toPrecision(4))).join(' to ');
  return refuse('The window of time holds no samples.', `Give a start before an end, within ${span} s.`);
}

function requestsOfView(view: ViewName, study: Study, stations: readonly number[], choice: PlotChoice): ViewRequest[] {
  const { window, size, components } = choice;
  const zoom = window && VIEWS[view].axis === 'time' ? { x: timeWindow(study, window) } : {};
  const requestOf = (station: number, channel: number): ViewRequest => ({
    study,
    display: { ...choice.display, view, channel },
    station,
    zoom,
    size,
  });
  if (!VIEWS[view].stacked) return stations.map((station) => requestOf(station, 0));
  return study.channels.flatMap(({ code }, channel) =>
    !components || components.includes(code) ? [requestOf(NO_STATION, channel)] : [],
  );
}

/** Every figure of a choice. Throws an InputError before any is drawn. */
export function plotRequests(run: ShownRun, overlay: Recording | undefined, choice: PlotChoice): ViewRequest[] {
  const { frame, source, filter, components = [] } = choice;
  if (source >= run.sources.length)
    refuse(`There is no source ${source + 1}.`, `The run has ${countOf(run.sources.length, 'source')}.`);
  const problem = filterProblem(filter, overlay ? [run, overlay] : [run]);
  if (problem) refuse('These traces cannot be filtered so.', problem);

  const studies = new Map<Quantity, Study>();
  const requests = choice.views.flatMap((view) =>
    [...stationsByQuantity(run, view === 'response' ? ['acceleration'] : choice.quantities)].flatMap(
      ([quantity, stations]) => {
        const study = studies.get(quantity) ?? new Study(run, overlay, { quantity, frame, source, filter });
        studies.set(quantity, study);
        return requestsOfView(view, study, stations, choice);
      },
    ),
  );
  const codes = [...new Set([...studies.values()].flatMap(({ channels }) => channels.map(({ code }) => code)))];
  const unknown = components.find((code) => !codes.includes(code));
  if (unknown !== undefined) refuse(`There is no component ${quote(unknown)}.`, `Choose from ${codes.join(', ')}.`);
  if (overlay && ![...studies.values()].some(({ matches }) => matches.some((match) => match !== undefined))) {
    const message = ['The overlay has none of the chosen stations and quantities.', ...(overlay.observed?.notes ?? [])];
    refuse(message.join(' '), 'Stations are matched by their network and name.');
  }
  return requests;
}
