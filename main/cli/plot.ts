import { writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Size } from '../../core/exports/figure/layout.ts';
import { svgOf } from '../../core/exports/figure/svg-surface.ts';
import { freeFileName } from '../../core/formats/safe-text.ts';
import { chooseTraces, type TraceChoice } from '../../core/formats/trace-choice.ts';
import { InputError } from '../../core/model/input-error.ts';
import type { Quantity } from '../../core/model/schema.ts';
import { countOf } from '../../core/model/wording.ts';
import { type PlotChoice, plotRequests, shownRunOf } from '../../core/seismograms/plots.ts';
import { recordingsOver } from '../../core/seismograms/recorded.ts';
import { NO_FILTER, type Ordinate, type StationOrder, type ViewName } from '../../core/seismograms/settings.ts';
import type { ShownRun } from '../../core/seismograms/shown-run.ts';
import { stemOf, tableFile } from '../../core/seismograms/view-files.ts';
import type { ViewRequest } from '../../core/seismograms/views/view.ts';
import { VIEWS } from '../../core/seismograms/views/views.ts';
import { finish } from '../../core/seismograms/work.ts';
import { requireEntry } from '../io/files.ts';
import { loadRecordingFiles } from '../io/load-recordings.ts';
import { writeWholeInto } from '../io/whole-files.ts';
import { isProjectPath, openRun } from './input.ts';
import { print, printJson, sayFirst } from './terminal.ts';
import { requireWritable } from './writable.ts';

export const PLOT_FORMATS = ['svg', 'csv'] as const;

interface PlotFlags extends Pick<TraceChoice, 'stations' | 'rotate' | 'low' | 'high' | 'order' | 'causal'> {
  readonly out: string;
  readonly run?: number;
  readonly view?: readonly ViewName[];
  readonly format?: readonly (typeof PLOT_FORMATS)[number][];
  readonly quantity?: readonly Quantity[];
  readonly component?: readonly string[];
  readonly source: number;
  readonly from?: number;
  readonly to?: number;
  readonly sort: StationOrder;
  readonly scale?: 'shared' | 'each';
  readonly gain: number;
  readonly ordinate: Ordinate;
  /** In per cent. */
  readonly damping: number;
  readonly overlay?: string;
  readonly overlayRun?: number;
  readonly response?: readonly string[];
  readonly difference: boolean;
  readonly size: Size;
  readonly json?: boolean;
}

function choiceOf(flags: PlotFlags): PlotChoice {
  const { low, high, order = NO_FILTER.order, from = -Infinity, to = Infinity, scale } = flags;
  return {
    views: flags.view ?? ['traces'],
    quantities: flags.quantity,
    components: flags.component,
    frame: flags.rotate ? 'radial' : 'geographic',
    source: flags.source - 1,
    filter: { low, high, order, zeroPhase: !flags.causal },
    display: {
      sameScale: scale !== 'each',
      normalise: scale !== 'shared',
      order: flags.sort,
      gain: flags.gain,
      difference: flags.difference,
      damping: flags.damping / 100,
      ordinate: flags.ordinate,
    },
    window: [from, to],
    size: flags.size,
  };
}

async function openShown(path: string, number: number | undefined, stations?: string[]): Promise<ShownRun> {
  const label = basename(resolve(path)) + (number ? `, run ${number}` : '');
  return shownRunOf(chooseTraces(await openRun(path, number), { stations }), label);
}

async function openOverlay(run: ShownRun, path: string, flags: PlotFlags): Promise<ShownRun | undefined> {
  const { overlay, overlayRun, response } = flags;
  const mayBeRecordings = overlay !== undefined && overlayRun === undefined && !isProjectPath(overlay);
  const files = mayBeRecordings ? await loadRecordingFiles(overlay, response) : new Map<string, Uint8Array>();
  if (files.size > 0) return recordingsOver(run, files);
  if (response) {
    const message = '--response is for an --overlay of miniSEED or SAC recordings, and there are none.';
    throw new InputError({ message, remedy: 'Leave it out.' });
  }
  return (overlay ?? overlayRun) === undefined ? undefined : openShown(overlay ?? path, overlayRun);
}

async function* filesOf(
  request: ViewRequest,
  { format = ['svg'] }: PlotFlags,
): AsyncGenerator<{ name: string; bytes: Uint8Array | string }> {
  const view = VIEWS[request.display.view];
  if (format.includes('svg'))
    yield { name: `${stemOf(request)}.svg`, bytes: await svgOf(finish(view.figure(request)), request.size) };
  if (format.includes('csv')) for (const table of finish(view.tables(request))) yield tableFile(request, table);
}

export async function plot(path: string, flags: PlotFlags): Promise<void> {
  requireEntry(path);
  requireWritable(flags.out, 'folder', '--out');
  const run = await openShown(path, flags.run, flags.stations);
  const overlay = await openOverlay(run, path, flags);
  const requests = plotRequests(run, overlay, choiceOf(flags));
  // Two stations' codes may differ only in what a file's name leaves out, or in case.
  const names = new Map<string, string>();
  const taken = { has: (name: string): boolean => names.has(name.toLowerCase()) };
  await writeWholeInto(flags.out, async (stage) => {
    for (const request of requests) {
      for await (const file of filesOf(request, flags)) {
        const name = freeFileName(file.name, taken);
        names.set(name.toLowerCase(), name);
        writeFileSync(join(stage, name), file.bytes);
      }
    }
  });
  const notes = overlay?.observed?.notes ?? [];
  sayFirst('note', notes);
  if (flags.json) printJson({ files: [...names.values()], notes });
  else print(`Wrote ${countOf(names.size, 'file')} into ${flags.out}`);
}
